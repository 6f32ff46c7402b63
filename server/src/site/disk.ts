import type { Pause } from '../support/pause';
import { Refusal } from '../support/refusal';
import { foldersAbove, parseUri, pathBelow } from '../support/uris';
import { maxInputBytes } from '../syntax/limits';
import type { Host } from './host';

const maxFiles = 20_000;
const maxTextBytes = 2 * 1024 * 1024;

type Listing = Awaited<ReturnType<Host['readFolder']>>;

/** One spelling for each file: escapes and drive letters differ from client to client. */
function keyOf(uri: string): string {
  return (parseUri(uri)?.toString(true) ?? uri).replace(/\/$/, '');
}

function refused(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** The folders that hold `uri`, the nearest first. Like all folders of a site, they end in a slash. */
export function foldersOf(uri: string): string[] {
  return foldersAbove(uri).map((folder) => folder.replace(/\/?$/, '/'));
}

export function uriIn(folder: string, relative: string): string {
  return folder + relative.split('/').map(encodeURIComponent).join('/');
}

export function isSkippedFolder(name: string): boolean {
  return name === 'node_modules' || name === '.git';
}

/** Reads through the host, and keeps what was made of each file and folder until it is told that they changed. */
export class Disk {
  private readonly known = new Map<string, Map<string, unknown>>();

  /** With `within`, whatever lies outside those folders does not exist. */
  constructor(
    private readonly host: Host,
    private readonly within?: readonly string[],
  ) {}

  async list(folder: string): Promise<Listing> {
    return this.remember(folder, 'listing', async () =>
      (await this.mayRead(folder)) ? this.host.readFolder(folder) : [],
    );
  }

  async names(folder: string): Promise<string[]> {
    return (await this.list(folder)).map(({ name }) => name);
  }

  /** `parse` is given a Refusal for a file that is too large or unreadable. `as` names the way in which it is parsed. */
  async file<Value>(
    uri: string,
    as: string,
    maxBytes: number,
    parse: (content: Uint8Array | Refusal | undefined) => Value | Promise<Value>,
  ): Promise<Value> {
    return this.remember(uri, as, async () =>
      parse((await this.mayRead(uri)) ? await this.host.readFile(uri, maxBytes).catch(refused) : undefined),
    );
  }

  /** A file that is missing, too large or unreadable is empty, which only means fewer findings. */
  text<Value>(uri: string, as: string, parse: (text: string) => Value | Promise<Value>): Promise<Value> {
    return this.file(uri, as, maxTextBytes, (content) =>
      parse(content instanceof Uint8Array ? new TextDecoder().decode(content) : ''),
    );
  }

  /** The text of a file's first `maxBytes`. `parse` is given a Refusal for a file that is unreadable. */
  start<Value>(
    uri: string,
    as: string,
    maxBytes: number,
    parse: (text: string | Refusal) => Value | Promise<Value>,
  ): Promise<Value> {
    return this.file(uri, as, maxBytes, async (whole) => {
      const content = whole instanceof Refusal ? await this.readStart(uri, maxBytes).catch(refused) : whole;
      return parse(content instanceof Refusal ? content : new TextDecoder().decode(content?.subarray(0, maxBytes)));
    });
  }

  /** Relative paths, sorted. `goesOn` is asked before each folder, breadth first, and can end the search. */
  async tree(
    root: string,
    pause: Pause,
    goesOn: (folder: string, files: readonly string[]) => boolean = () => true,
  ): Promise<{ files: string[]; isComplete: boolean }> {
    const files: string[] = [];
    const folders = [''];
    for (const folder of folders) {
      if (!goesOn(folder, files)) break;
      if (files.length + folders.length > maxFiles)
        return { files: files.slice(0, maxFiles).sort(), isComplete: false };
      for (const { name, isFolder } of await this.list(uriIn(root, folder))) {
        if (!isFolder) files.push(folder + name);
        else if (!isSkippedFolder(name)) folders.push(`${folder}${name}/`);
      }
      await pause();
    }
    return { files: files.sort(), isComplete: true };
  }

  /** Forgets these files or folders, and the listings that they may have changed. Says whether any was known. */
  forget(uris: readonly string[]): boolean {
    const before = this.known.size;
    const changed = new Set(uris.map(keyOf));
    const stale = new Set<string>();
    for (const key of changed) {
      // An editor may report only the file, although the folders above it are new too.
      for (const [folder, name] of entriesAbove(key)) {
        const entries = this.known.get(folder);
        const listing = entries?.get('listing') as Listing | undefined;
        if (entries && (`${folder}/${name}` === key || !listing?.some((entry) => entry.name === name)))
          stale.add(folder);
      }
    }
    for (const key of this.known.keys())
      if (stale.has(key) || changed.has(key) || entriesAbove(key).some(([folder]) => changed.has(folder)))
        this.known.delete(key);
    return this.known.size < before;
  }

  private async readStart(uri: string, maxBytes: number): Promise<Uint8Array | undefined> {
    const stream = uri.startsWith('file:') && this.host.readStream?.(uri);
    if (!stream) return this.host.readFile(uri, maxInputBytes);
    const start = new Uint8Array(maxBytes);
    let size = 0;
    for await (const chunk of stream) {
      start.set(chunk.subarray(0, maxBytes - size), size);
      if ((size += chunk.length) >= maxBytes) break;
    }
    return start.subarray(0, size);
  }

  /** A link inside the folders may lead out of them, so it is the real places that are compared. */
  private async mayRead(uri: string): Promise<boolean> {
    const { host, within } = this;
    if (!within) return true;
    if (!within.some((folder) => pathBelow(folder, uri) !== undefined)) return false;
    const [real = uri, ...folders] = await Promise.all(
      [uri, ...within].map(async (each) => (await host.followLinks?.(each)) ?? each),
    );
    return folders.some((folder) => pathBelow(folder, real) !== undefined);
  }

  private async remember<Value>(uri: string, as: string, make: () => Promise<Value>): Promise<Value> {
    const key = keyOf(uri);
    // If the file changes while it is read, this entry is dropped and takes the outdated value with it.
    const entry = this.known.get(key) ?? new Map<string, unknown>();
    this.known.set(key, entry);
    if (!entry.has(as)) entry.set(as, await make());
    return entry.get(as) as Value;
  }
}

/** Each folder above the file, with the name of its entry that leads there. */
function entriesAbove(key: string): [folder: string, name: string][] {
  const folders: [string, string][] = [];
  for (let end = key.length, at = key.lastIndexOf('/'); at > 0; end = at, at = key.lastIndexOf('/', at - 1))
    folders.push([key.slice(0, at), key.slice(at + 1, end)]);
  return folders;
}
