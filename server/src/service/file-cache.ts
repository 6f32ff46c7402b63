import type { Host } from '../site/host';
import { remembered } from '../support/collections';

type Bytes = Uint8Array | undefined;

const areEqual = (one: Bytes, other: Bytes): boolean =>
  one?.length === other?.length && (one ?? new Uint8Array()).every((byte, at) => byte === other?.[at]);

/** Files such as those that a generator imports, kept so that a keystroke does not wait for the disk. */
export class FileCache {
  private readonly files = new Map<string, { bytes: Promise<Bytes>; read: () => Promise<Bytes> }>();

  over(host: Host): Host {
    const readFile: Host['readFile'] = (uri, mostBytes) =>
      remembered(this.files, uri, () => {
        const read = (): Promise<Bytes> => host.readFile(uri, mostBytes);
        return { bytes: read(), read };
      }).bytes;
    return { ...host, readFile };
  }

  clear(): void {
    this.files.clear();
  }

  /** Not every editor reports changes on disk, and none reports those outside its workspace. */
  async isOutdated(): Promise<boolean> {
    const orMissing = (bytes: Promise<Bytes>): Promise<Bytes> => bytes.catch(() => undefined);
    const unchanged = await Promise.all(
      [...this.files.values()].map(async ({ bytes, read }) =>
        areEqual(await orMissing(bytes), await orMissing(read())),
      ),
    );
    return unchanged.includes(false);
  }
}
