import { fileTooLarge } from '../checks/file/file-too-large';
import { defaultConfig } from '../features/config';
import type { Diagnostic } from '../served/diagnostics';
import { Served } from '../served/served';
import type { Host } from '../site/host';
import type { SiteFacts } from '../site/site-facts';
import { pauseUnless } from '../support/pause';
import { Refusal } from '../support/refusal';
import { nameOf, parseUri } from '../support/uris';
import { isScriptName } from '../syntax/file-names';
import { Background } from './background';
import { configName, type Context } from './config/project';
import { readInEditor, surroundingsInEditor, undecodableOnDisk } from './editor-text';
import { FileCache } from './file-cache';
import { assertNoMistakes } from './loading';
import { readSiteFacts, type Surroundings } from './surroundings';

/** Work on the site's files waits for a gap in typing. */
const idleMs = 150;

export interface FileListener {
  logFault: (what: string, error: unknown) => void;
  /** `watched` may have changed. */
  onConfigured: () => void;
  /** Background work has changed what is known about the file. */
  onLearned: () => void;
}

function aboutFile(code: string, message: string): Diagnostic {
  const start = { line: 0, character: 0 };
  return { code, message, severity: 'error', range: { start, end: start } };
}

/** The reader gives the same objects for what has not changed. */
function areSameFacts(one: SiteFacts, other: SiteFacts): boolean {
  const keys = Object.keys({ ...one, ...other }) as (keyof SiteFacts)[];
  return keys.every((key) => one[key] === other[key]);
}

/** A file in an editor. It knows when its latest version must be read again, and reads each version once. */
export class OpenFile {
  private around: Surroundings = { config: defaultConfig, mistakes: [], path: '', siteFacts: {} };
  private undecodable: string | undefined;
  /** Settles when the surroundings are up to date. */
  private ready: Promise<void> = Promise.resolve();
  private latest: Promise<Served | undefined> | undefined;
  private dependencies: readonly string[] = [];
  private readonly imports = new FileCache();
  private readonly configFiles = new FileCache();
  private readonly background = new Background((error) => this.listener.logFault("Reading the site's files", error));
  private context: Context | undefined;

  constructor(
    private readonly host: Host,
    readonly uri: string,
    private readonly getText: () => string,
    private readonly listener: FileListener,
  ) {}

  /** The folders in which any change can matter, and the globs of other files that can. */
  get watched(): { folders: readonly string[]; patterns: string[] } {
    const { reader } = this.around;
    const imports = isScriptName(nameOf(this.uri)) ? ['**/*.{ts,tsx,js,jsx,mjs,cjs,mts,cts,json}'] : [];
    return { folders: reader?.folders ?? [], patterns: reader ? [`**/${configName}`, ...imports] : [] };
  }

  /** Undefined for a file that is no robots.txt and makes none. Throws a Refusal for one past the input limit. */
  async served(): Promise<Served | undefined> {
    for (let awaited; awaited !== this.ready;) await (awaited = this.ready);
    const latest = (this.latest ??= this.read());
    const served = await latest;
    // An edit may have come while a generator's imports were read.
    return latest === this.latest ? served : this.served();
  }

  /** For an edit, which must not be proven on imports that have changed unnoticed. */
  async fresh(): Promise<Served | undefined> {
    await this.refreshImports();
    return this.served();
  }

  /** As the command would check it, for an answer that is given once and cannot wait for the background. */
  async withSite(): Promise<Served | undefined> {
    const served = await this.fresh();
    const { reader, mistakes } = this.around;
    assertNoMistakes({ mistakes });
    if (!served || !reader) return served;
    return served.with({ siteFacts: await readSiteFacts(this.host, reader, served, () => undefined) });
  }

  /** The mistakes in its configuration, then at most `most` findings of each check. */
  async diagnostics(most: number): Promise<Diagnostic[]> {
    try {
      const served = await this.served();
      const mistakes = this.around.mistakes.map((mistake) => aboutFile('invalid-config', mistake));
      return served ? [...mistakes, ...served.diagnostics(most)] : [];
    } catch (error) {
      if (error instanceof Refusal) return [aboutFile(fileTooLarge.code, error.message)];
      throw error;
    }
  }

  /** Editors announce their settings when nothing has changed too, and then nothing is read again. */
  configure(given: Promise<Context>): void {
    this.afterReady(async () => {
      const context = await given;
      const earlier = this.context;
      if (JSON.stringify(context) === JSON.stringify(earlier)) return;
      await this.readSurroundings(context);
      if (earlier) this.listener.onLearned();
    });
  }

  edited(): void {
    this.outdated(idleMs);
  }

  /** Takes in changes on disk. Returns whether the answers may have changed already. */
  changedOnDisk(uris: readonly string[]): boolean {
    const changed = uris.map((uri) => parseUri(uri)?.toString());
    const isAmong = (uri: string): boolean => changed.includes(parseUri(uri)?.toString());
    const isImported = this.dependencies.some(isAmong);
    if (isImported) this.imports.clear();
    const concernsSite = this.around.reader?.changed(uris);
    if (uris.some((uri) => nameOf(uri) === configName)) this.afterReady(() => this.readSurroundings(this.context));
    else if (isAmong(this.uri)) this.afterReady(() => this.readEncoding().then(() => this.edited()));
    else if (isImported) this.edited();
    else {
      if (concernsSite) this.background.start(idleMs, (isStale) => this.learn(isStale));
      return false;
    }
    return true;
  }

  close(): void {
    this.background.stop();
  }

  private afterReady(work: () => Promise<void>): void {
    this.ready = this.ready.then(work).catch((error) => this.listener.logFault('Configuring', error));
  }

  private async readSurroundings(context: Context | undefined): Promise<void> {
    if (!context) return;
    this.context = context;
    this.background.stop();
    this.configFiles.clear();
    this.around = await surroundingsInEditor(context, this.uri, this.configFiles.over(context.host));
    await this.readEncoding();
    this.outdated(0);
    this.listener.onConfigured();
  }

  private async readEncoding(): Promise<void> {
    this.undecodable = this.around.reader && (await undecodableOnDisk(this.host, this.uri));
  }

  private outdated(learnAfterMs: number): void {
    this.latest = undefined;
    this.background.start(learnAfterMs, (isStale) => this.learn(isStale));
  }

  private async read(): Promise<Served | undefined> {
    const { config, path, siteFacts } = this.around;
    const onFault = (code: string, error: unknown): void => this.listener.logFault(`The check ${code}`, error);
    const setting = { config, siteFacts, origin: { path, undecodable: this.undecodable }, onFault };
    const served = await readInEditor(this.imports.over(this.host), this.uri, this.getText(), setting);
    if (served) this.dependencies = served.dependencies;
    return served;
  }

  /** Returns whether they had changed. */
  private async refreshImports(): Promise<boolean> {
    if (!(await this.imports.isOutdated())) return false;
    this.imports.clear();
    this.outdated(0);
    this.listener.onLearned();
    return true;
  }

  /** Reads what typing must not wait for: whether imports or the configuration have changed, and the site's files. */
  private async learn(isStale: () => boolean): Promise<void> {
    if (await this.refreshImports()) return;
    if ((await this.configFiles.isOutdated()) && !isStale())
      return this.afterReady(() => this.readSurroundings(this.context).then(this.listener.onLearned));
    const { reader } = this.around;
    const served = reader && !isStale() ? await this.served() : undefined;
    if (!reader || !served) return;
    const siteFacts = await readSiteFacts(this.host, reader, served, pauseUnless(isStale));
    if (isStale() || areSameFacts(siteFacts, this.around.siteFacts)) return;
    this.around = { ...this.around, siteFacts };
    this.latest = Promise.resolve(served.with({ siteFacts }));
    this.listener.onLearned();
  }
}
