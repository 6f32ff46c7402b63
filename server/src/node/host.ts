import fs, { type Dirent, type Stats } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { type Host } from '../site/host';
import { Refusal, tooLarge } from '../support/refusal';

/** "no such file or directory", without Node's code and path. */
export function describeSystemError(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? message;
}

/** A file or a pipe of any size, or `-` for standard input. */
export async function* streamOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === '-' ? process.stdin : fs.createReadStream(path);
  } catch (error) {
    throw new Refusal(describeSystemError(error));
  }
}

interface Disk {
  stat(path: string): Stats | undefined | Promise<Stats>;
  readFile(path: string): Uint8Array | Promise<Uint8Array>;
  readdir(path: string, options: { withFileTypes: true }): Dirent[] | Promise<Dirent[]>;
}

const hostOn = (disk: () => Disk): Host => ({
  async readFile(uri, maxBytes) {
    try {
      const path = fileURLToPath(uri);
      const stats = await disk().stat(path);
      if (stats && stats.size > maxBytes) throw tooLarge(maxBytes);
      // Reading a pipe or a device might never end.
      return stats?.isFile() ? await disk().readFile(path) : undefined;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (/^(ENOENT|ENOTDIR|ENAMETOOLONG|ERR_INVALID)/.test((error as NodeJS.ErrnoException).code ?? 'ERR_INVALID'))
        return undefined;
      throw new Refusal(describeSystemError(error));
    }
  },
  readStream: (uri) => streamOf(fileURLToPath(uri)),
  async readFolder(uri) {
    try {
      // A link is never a folder here, so a scan cannot loop or leave the site.
      const entries = await disk().readdir(fileURLToPath(uri), { withFileTypes: true });
      return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
    } catch {
      return [];
    }
  },
  async followLinks(uri) {
    try {
      return pathToFileURL(await fs.promises.realpath(fileURLToPath(uri))).href;
    } catch {
      return uri;
    }
  },
  fetch: async (url, init) => (await import('./fetch')).get(url, init),
});

/** For the language server, where typing must not wait for a slow disk. */
export const nodeHost = hostOn(() => fs.promises);

/** For the command, which has nothing else to do meanwhile. Waiting for the disk is several times faster. */
export const commandHost = hostOn(() => ({
  stat: (path) => fs.statSync(path, { throwIfNoEntry: false }),
  readFile: (path) => fs.readFileSync(path),
  readdir: (path, options) => fs.readdirSync(path, options),
}));
