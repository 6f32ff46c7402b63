import type { Config } from '../features/config';
import { Served } from '../served/served';
import type { Host } from '../site/host';
import type { Rival } from '../site/project/project';
import { SiteReader } from '../site/reader';
import { parseStatedSite, type ReadRival, type SiteFacts } from '../site/site-facts';
import { mentionsRobots } from '../sources/code-names';
import type { Pause } from '../support/pause';
import { nameOf } from '../support/uris';
import { decode } from '../syntax/document';
import { maxInputBytes } from '../syntax/limits';
import { combine, readLayer } from './config/layers';
import { projectOf, settingsLayer, type Context, type ProjectConfig } from './config/project';
import { readSource } from './reading';

/** What lies around a file: its configuration and its site. */
export interface Surroundings extends ProjectConfig {
  /** What little of the site the first answers need. */
  siteFacts: SiteFacts;
  /** Missing for a text that lies in no folder. */
  reader?: SiteReader;
}

export function statedFacts({ site, root }: Config): SiteFacts {
  return { ...(site === undefined ? {} : parseStatedSite(site)), statedRoot: root };
}

export async function surroundingsOf(
  context: Context,
  uri: string,
  configHost = context.host,
): Promise<Surroundings & { reader: SiteReader }> {
  const project = await projectOf({ ...context, host: configHost }, uri);
  const reader = new SiteReader(
    context.host,
    { uri, ...statedFacts(project.config) },
    context.confinedTo,
    project.config.values,
  );
  return { ...project, reader, siteFacts: await reader.locate() };
}

/** For an editor's tab that is no file: only the settings hold, and the site's address if the tab shows a live file. */
export function surroundingsOfTab(context: Context, uri: string, site = ''): Surroundings {
  const project = combine([readLayer({ site }, { name: 'The address', keys: ['site'] }), settingsLayer(context, uri)]);
  return { ...project, path: nameOf(uri), siteFacts: { ...statedFacts(project.config), statedRoot: undefined } };
}

/** Of the files that may claim /robots.txt, those that do, with what they serve. */
export async function readRivals(host: Host, found: readonly Rival[], config: Config): Promise<ReadRival[]> {
  const rivals: ReadRival[] = [];
  const setting = { config, siteFacts: {} };
  for (const { uri, ...rival } of found) {
    const bytes = await host.readFile(uri, maxInputBytes).catch(() => undefined);
    const { text } = decode(bytes ?? new Uint8Array());
    // Most configurations have no plugin for it, and then no parser is loaded.
    if (!bytes || (rival.role === 'plugin' && !mentionsRobots(rival.path, text))) continue;
    const source = await readSource(host, { uri, path: rival.path }, text, setting);
    // Code that hands out this very file is no rival of it.
    if (!source || source.wiring?.sendsFile) continue;
    const { model } = new Served(source, { ...setting, origin: { path: rival.path } }).main;
    // A plugin that is not read may leave the file alone.
    const wins = rival.role === 'plugin' && model.unknown ? undefined : rival.wins;
    rivals.push({ ...rival, wins, model: model.variants.length > 1 || model.unknown ? undefined : model });
  }
  return rivals;
}

/** All that the site's folder tells, with the app's other files that claim /robots.txt. */
export async function readSiteFacts(host: Host, reader: SiteReader, served: Served, pause: Pause): Promise<SiteFacts> {
  const facts = await reader.read(served.main.model, pause);
  const rivals = await readRivals(host, facts.project?.rivals ?? [], served.setting.config);
  return rivals.length > 0 ? { ...facts, rivals } : facts;
}
