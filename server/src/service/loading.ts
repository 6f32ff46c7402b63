import type { Host } from '../site/host';
import { fetchLive } from '../site/live/live-file';
import { SiteReader } from '../site/reader';
import type { SiteFacts } from '../site/site-facts';
import { plainSource } from '../sources/plain';
import type { Source } from '../sources/source';
import type { Pause } from '../support/pause';
import { Refusal } from '../support/refusal';
import { nameOf, resolveIn } from '../support/uris';
import { decode } from '../syntax/document';
import { isScriptName } from '../syntax/file-names';
import { Analysis, type Setting } from './analysis';
import { projectOf, type Context, type Project } from './config/project';
import { analyse, readText, statedFacts } from './reading';

/** The ways from a file or an address to an analysis. */

const maxImportBytes = 1024 * 1024;

/** Undefined for code that makes no robots.txt. */
export async function readSource(host: Host, uri: string, path: string, text: string): Promise<Source | undefined> {
  if (!isScriptName(nameOf(uri))) return readText(text, path);
  const readImport = async (imported: string): Promise<string | undefined> => {
    const bytes = await host.readFile(imported, maxImportBytes).catch(() => undefined);
    return bytes && new TextDecoder().decode(bytes);
  };
  return (await import('../sources/generators')).readCode(text, uri, readImport);
}

export function siteReaderFor({ host, confinedTo }: Context, { config }: Project, uri: string): SiteReader {
  return new SiteReader(host, { uri, ...statedFacts(config) }, confinedTo);
}

/** All that the site's folder tells, with the app's other files that claim /robots.txt. */
export async function readSiteFacts(
  host: Host,
  reader: SiteReader,
  analysis: Analysis,
  pause: Pause,
): Promise<SiteFacts> {
  const facts = await reader.read(analysis.main.model, pause);
  const rivals: NonNullable<SiteFacts['rivals']> = [];
  for (const { uri, name } of facts.project?.rivals ?? []) {
    const bytes = await host.readFile(uri, maxImportBytes).catch(() => undefined);
    const source = bytes && (await readSource(host, uri, name, decode(bytes).text));
    const model = source && new Analysis(source, { config: analysis.setting.config, origin: {} }).main.model;
    if (model)
      rivals.push({ name, model: model.served.variants.length > 1 || model.served.unknown ? undefined : model });
  }
  return rivals.length > 0 ? { ...facts, rivals } : facts;
}

/** A command stops at a mistake in the configuration, since its answer might not be the one that was asked for. */
async function soundProject(context: Context, uri: string): Promise<Project> {
  const project = await projectOf(context, uri);
  if (project.mistakes.length > 0) throw new Refusal(project.mistakes.join(' '));
  return project;
}

/** Where a text that has no file of its own counts as lying. */
const inWorkingFolder = ({ folder }: Context): string => resolveIn(folder ?? 'file:///', '-');

export interface Loaded {
  analysis: Analysis;
  /** The analysis with all that the site's folder tells, which the checks need. */
  withSite(analysis: Analysis, pause: Pause): Promise<Analysis>;
}

/** Without a URI the bytes come from standard input. Undefined for code that makes no robots.txt. */
export async function loadBytes(context: Context, bytes: Uint8Array, given?: string): Promise<Loaded | undefined> {
  const uri = given ?? inWorkingFolder(context);
  const project = await soundProject(context, uri);
  const { config, path } = project;
  const { text, undecodable } = decode(bytes);
  const source = await readSource(context.host, uri, path, text);
  if (!source) return undefined;
  const reader = siteReaderFor(context, project, uri);
  const origin = { fileName: nameOf(uri), path: given && path, undecodable };
  return {
    analysis: analyse(source, { config, origin }, await reader.locate()),
    withSite: async (analysis, pause) =>
      analysis.withSiteFacts(await readSiteFacts(context.host, reader, analysis, pause)),
  };
}

/** Refuses with the cause when the file could not be read from here. */
export async function fetchAnalysis(
  host: Host,
  config: Setting['config'],
  address: string,
  cancel?: AbortSignal,
): Promise<{ analysis: Analysis; url: string }> {
  const live = await fetchLive(host, address, cancel);
  if ('unreadable' in live) throw new Refusal(live.unreadable);
  const { url, origin, text, undecodable, httpProblem, closedTo, notes, servedBy, requests } = live;
  const setting = { config, origin: { isServed: true, undecodable }, closedTo, notes };
  return {
    url,
    analysis: new Analysis(plainSource(text), setting, { statedSite: origin, httpProblem, servedBy, requests }),
  };
}

/** The working folder's configuration holds for a live file too, but for its site and its root. */
export async function loadLive(context: Context, address: string): Promise<{ analysis: Analysis; url: string }> {
  const { config } = await soundProject(context, inWorkingFolder(context));
  return fetchAnalysis(context.host, config, address);
}
