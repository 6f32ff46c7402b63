import { defaultConfig } from '../features/config';
import { liveScheme, previewScheme } from '../protocol/names';
import type { SiteReader } from '../site/reader';
import type { SiteFacts } from '../site/site-facts';
import { generatorKindOf } from '../sources/generators/names';
import { plainSource } from '../sources/plain';
import type { Source } from '../sources/source';
import { delay, pauseUnless, Stopped } from '../support/pause';
import { Refusal } from '../support/refusal';
import { nameOf, parseUri, pathOf } from '../support/uris';
import { decode } from '../syntax/document';
import { fields } from '../syntax/fields';
import { isRobotsName, isScriptName } from '../syntax/file-names';
import { maxInputBytes } from '../syntax/limits';
import { hasContent } from '../syntax/line';
import type { Analysis } from './analysis';
import { combine, readLayer } from './config/layers';
import { configName, projectOf, settingsLayer, type Context, type Project } from './config/project';
import { ImportCache } from './import-cache';
import { readSiteFacts, readSource, siteReaderFor } from './loading';
import { analyse, statedFacts } from './reading';

/** Work on the site's files waits for a gap in typing. */
const idleMs = 150;

export interface Listener {
  logFault: (what: string, error: unknown) => void;
  /** `watched` may have changed. */
  onConfigured: () => void;
  /** Background work has changed what is known about the file. */
  onLearned: () => void;
}

/** Other extensions give our language id to every .txt file. */
function isOtherTextFile(
  name: string,
  {
    main: {
      model: { document },
    },
  }: Analysis,
): boolean {
  if (isRobotsName(name) || !/\.txt$/i.test(name)) return false;
  const hasRules = [fields.userAgent, fields.disallow].some((field) => document.linesWith(field).length > 0);
  return !hasRules || document.linesWith(undefined).filter(hasContent).length > document.lines.length / 2;
}

/** A file in an editor: its latest version, analysed at most once, and what is known of the site around it. */
export class OpenFile {
  private context: Context | undefined;
  private project: Project = { config: defaultConfig, mistakes: [], path: '' };
  private reader: SiteReader | undefined;
  private siteFacts: SiteFacts = {};
  private undecodable: string | undefined;
  private configured: Promise<void> = Promise.resolve();
  private latest: Promise<Analysis | undefined> | undefined;
  private dependencies: readonly string[] = [];
  private readonly imports = new ImportCache();
  /** Counts all that makes background work stale. */
  private changes = 0;

  constructor(
    readonly uri: string,
    private readonly getText: () => string,
    private readonly listener: Listener,
  ) {}

  /** Mistakes in robots-lens.json or the settings. */
  get mistakes(): string[] {
    return this.project.mistakes;
  }

  /** The folders in which any change can matter, and the globs of other files that can. */
  get watched(): { folders: readonly string[]; patterns: string[] } {
    const imports = isScriptName(nameOf(this.uri)) ? ['**/*.{ts,tsx,js,jsx,mjs,cjs,mts,cts,json}'] : [];
    return { folders: this.reader?.folders ?? [], patterns: this.reader ? [`**/${configName}`, ...imports] : [] };
  }

  /** Undefined for a file that is no robots.txt and makes none. Throws a Refusal for one past the input limit. */
  async analysis(): Promise<Analysis | undefined> {
    for (let awaited; awaited !== this.configured;) await (awaited = this.configured);
    const latest = (this.latest ??= this.analyse());
    const analysis = await latest;
    // An edit may have come while a generator's imports were read.
    return latest === this.latest ? analysis : this.analysis();
  }

  /** Reads the configuration, and what little of the site the first answers need. */
  configure(context: Promise<Context>): void {
    this.changes++;
    const work = async (): Promise<void> => {
      await this.setUp((this.context = await context));
      this.reanalyse(0);
      this.listener.onConfigured();
    };
    this.configured = this.configured.then(work).catch((error) => this.listener.logFault('Configuring', error));
  }

  edited(): void {
    this.reanalyse(idleMs);
  }

  /** Takes in changes on disk. Returns whether the answers may have changed already. */
  changedOnDisk(uris: readonly string[]): boolean {
    const changed = uris.map((uri) => parseUri(uri)?.toString());
    const isAmong = (uri: string): boolean => changed.includes(parseUri(uri)?.toString());
    if (this.dependencies.some(isAmong)) this.imports.clear();
    const concernsSite = this.reader?.changed(uris);
    if (this.context && uris.some((uri) => nameOf(uri) === configName)) this.configure(Promise.resolve(this.context));
    else if (isAmong(this.uri))
      this.configured = this.configured.then(() => this.readEncoding()).then(() => this.edited());
    else if (this.dependencies.some(isAmong)) this.edited();
    else {
      if (concernsSite) void this.readSite(idleMs);
      return false;
    }
    return true;
  }

  close(): void {
    this.changes++;
  }

  private async setUp(context: Context): Promise<void> {
    const parsed = parseUri(this.uri);
    if (parsed?.path.startsWith('/') && ![liveScheme, previewScheme, 'untitled'].includes(parsed.scheme)) {
      [this.project] = await Promise.all([projectOf(context, this.uri), this.readEncoding()]);
      this.reader = siteReaderFor(context, this.project, this.uri);
      this.siteFacts = await this.reader.locate();
      return;
    }
    const live = readLayer(
      { site: parsed?.scheme === liveScheme ? parsed.query : '' },
      { name: 'The address', keys: ['site'] },
    );
    this.project = { ...combine([live, settingsLayer(context, this.uri)]), path: nameOf(this.uri) };
    this.siteFacts = { ...statedFacts(this.project.config), statedRoot: undefined };
  }

  /** The editor decodes UTF-16 and legacy encodings, which crawlers do not. */
  private async readEncoding(): Promise<void> {
    const bytes = await this.context?.host.readFile(this.uri, maxInputBytes).catch(() => undefined);
    this.undecodable = bytes && decode(bytes).undecodable;
  }

  private reanalyse(siteAfterMs: number): void {
    this.latest = undefined;
    void this.readSite(siteAfterMs);
  }

  private async readSource(isServed: boolean): Promise<Source | undefined> {
    const { uri, context, project } = this;
    if (isServed || !context) return plainSource(this.getText());
    if (isScriptName(nameOf(uri)) && !generatorKindOf(pathOf(uri))) return undefined;
    return readSource(this.imports.over(context.host), uri, project.path, this.getText());
  }

  private async analyse(): Promise<Analysis | undefined> {
    const { uri, project, undecodable } = this;
    // What a template serves has our colours, but its branches in one text are no robots.txt.
    if (uri.startsWith(`${previewScheme}:`)) return undefined;
    const isServed = uri.startsWith(`${liveScheme}:`);
    const source = await this.readSource(isServed);
    if (!source) return undefined;
    this.dependencies = source.dependencies;
    const origin = { fileName: nameOf(uri), path: project.path, undecodable, isServed };
    const onFault = (code: string, error: unknown): void => this.listener.logFault(`The check ${code}`, error);
    const analysis = analyse(source, { config: project.config, origin, onFault }, this.siteFacts);
    return isOtherTextFile(origin.fileName, analysis) ? undefined : analysis;
  }

  private async readSite(afterMs: number): Promise<void> {
    const change = ++this.changes;
    const isStale = (): boolean => change !== this.changes;
    await delay(afterMs);
    try {
      if (!isStale() && (await this.imports.isOutdated())) {
        this.imports.clear();
        this.reanalyse(0);
        return this.listener.onLearned();
      }
      const { reader, context } = this;
      const analysis = reader && !isStale() ? await this.analysis() : undefined;
      if (!reader || !context || !analysis) return;
      const facts = await readSiteFacts(context.host, reader, analysis, pauseUnless(isStale));
      if (isStale() || areSameFacts(facts, this.siteFacts)) return;
      this.siteFacts = facts;
      this.latest = Promise.resolve(analysis.withSiteFacts(facts));
      this.listener.onLearned();
    } catch (error) {
      if (!(error instanceof Stopped || error instanceof Refusal))
        this.listener.logFault("Reading the site's files", error);
    }
  }
}

/** The reader gives the same objects for what has not changed. */
function areSameFacts(one: SiteFacts, other: SiteFacts): boolean {
  const keys = Object.keys({ ...one, ...other }) as (keyof SiteFacts)[];
  return keys.every((key) => one[key] === other[key]);
}
