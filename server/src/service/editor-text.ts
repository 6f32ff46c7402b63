import { liveScheme, previewScheme } from '../protocol/names';
import { Served } from '../served/served';
import type { Setting } from '../served/setting';
import type { Host } from '../site/host';
import { codeLanguageOf, isForeignPath, mentionsRobots } from '../sources/code-names';
import { generatorKindOf } from '../sources/generators/names';
import { plainSource } from '../sources/plain';
import { nameOf, parseUri, pathOf } from '../support/uris';
import { decode, Document } from '../syntax/document';
import { fields } from '../syntax/fields';
import { isRobotsName } from '../syntax/file-names';
import { maxInputBytes } from '../syntax/limits';
import { hasContent } from '../syntax/line';
import type { Context } from './config/project';
import { readSource } from './reading';
import { surroundingsOf, surroundingsOfTab, type Surroundings } from './surroundings';

/** What the text of an editor's tab serves. */

/** Other extensions give our language id to every .txt file. */
function isOtherTextFile(name: string, document: Document): boolean {
  if (isRobotsName(name) || !/\.txt$/i.test(name)) return false;
  const hasRules = [fields.userAgent, fields.disallow].some((field) => document.linesWith(field).length > 0);
  return !hasRules || document.linesWith(undefined).filter(hasContent).length > document.lines.length / 2;
}

export function surroundingsInEditor(
  context: Context,
  uri: string,
  configHost: Host,
): Surroundings | Promise<Surroundings> {
  const parsed = parseUri(uri);
  if (parsed?.scheme === liveScheme) return surroundingsOfTab(context, uri, parsed.query);
  const isFile = parsed?.path.startsWith('/') && ![previewScheme, 'untitled'].includes(parsed.scheme);
  return isFile ? surroundingsOf(context, uri, configHost) : surroundingsOfTab(context, uri);
}

/** The editor decodes UTF-16 and legacy encodings, which crawlers do not. */
export async function undecodableOnDisk(host: Host, uri: string): Promise<string | undefined> {
  const bytes = await host.readFile(uri, maxInputBytes).catch(() => undefined);
  return bytes && decode(bytes).undecodable;
}

/** Undefined for a text that is no robots.txt and makes none. */
export async function readInEditor(
  host: Host,
  uri: string,
  text: string,
  setting: Setting,
): Promise<Served | undefined> {
  const fileName = nameOf(uri);
  // What a template serves has our colours, but its branches in one text are no robots.txt.
  if (uri.startsWith(`${previewScheme}:`)) return undefined;
  const isServed = uri.startsWith(`${liveScheme}:`);
  const isOtherCode = !isServed && codeLanguageOf(pathOf(uri)) !== undefined && !generatorKindOf(pathOf(uri));
  if (isOtherCode && (!mentionsRobots(pathOf(uri), text) || isForeignPath(setting.origin.path ?? ''))) return undefined;
  const source = isServed
    ? plainSource(text)
    : await readSource(host, { uri, path: setting.origin.path }, text, setting);
  // A route alone is no mistake: its text may lie in another file, which only a search can tell.
  if (source?.wiring && !source.wiring.senders && source.unreadable !== undefined) return undefined;
  const served =
    source &&
    new Served(source, {
      ...setting,
      origin: { ...setting.origin, fileName, isServed, isAlternative: setting.siteFacts.isAlternative },
    });
  return served && !isOtherTextFile(fileName, served.main.model.document) ? served : undefined;
}
