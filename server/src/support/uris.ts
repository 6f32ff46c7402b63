import { URI, Utils } from 'vscode-uri';

/** Files and folders are named by URIs, so that a disk, a commit and a virtual workspace are read alike. */

/** Undefined for text that no editor should have sent as a URI. */
export function parseUri(text: string): URI | undefined {
  try {
    const uri = URI.parse(text);
    // It throws on half of a surrogate pair, and it is better that this happens here.
    uri.toString();
    return uri;
  } catch {
    return undefined;
  }
}

/** Decoded, with forward slashes. */
export function pathOf(uri: string): string {
  return parseUri(uri)?.path ?? '';
}

export function nameOf(uri: string): string {
  const path = pathOf(uri);
  return path.slice(path.lastIndexOf('/') + 1);
}

/** On Windows, the drive or the share that a path starts with and cannot lead out of. Elsewhere it is empty. */
export function volumeOf({ scheme, authority, path }: URI): string {
  return (scheme === 'file' && authority ? /^\/[^/]+/ : /^\/[a-z]:(?=\/|$)/i).exec(path)?.[0] ?? '';
}

/** `path` may be relative to the folder or absolute, with either kind of slash. */
export function resolveIn(folder: string, path: string): string {
  const [, drive, rest = path] = /^([a-z]:)([\\/].*)/is.exec(path) ?? [];
  let base = URI.parse(folder);
  if (drive) base = base.with({ path: `/${drive}`, authority: base.scheme === 'file' ? '' : base.authority });
  const volume = volumeOf(base);
  const inVolume = Utils.resolvePath(base.with({ path: base.path.slice(volume.length) }), rest.replaceAll('\\', '/'));
  return inVolume.with({ path: volume + inVolume.path }).toString();
}

/** The folders that hold `uri`, the nearest first. */
export function foldersAbove(uri: string): string[] {
  const folders: string[] = [];
  let at = parseUri(uri);
  const top = `${at ? volumeOf(at) : ''}/`;
  while (at?.path.startsWith('/') && at.path.length > top.length) {
    const { path } = Utils.dirname(at);
    at = at.with({ path: path.length > top.length ? path : top, query: '', fragment: '' });
    folders.push(at.toString());
  }
  return folders;
}

/** The path from the folder down to `uri`, or undefined if it lies elsewhere. Drive letters have no case. */
export function pathBelow(folder: string, uri: string): string | undefined {
  const [outer, inner] = [folder, uri].map((each) => parseUri(each)?.toString().replace(/\/?$/, '/'));
  return outer && inner?.startsWith(outer) ? decodeURIComponent(inner.slice(outer.length, -1)) : undefined;
}
