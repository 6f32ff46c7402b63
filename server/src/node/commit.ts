import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Folders } from '../service/search/walk';
import { type Host } from '../site/host';
import { remembered } from '../support/collections';
import { attempt, Refusal, tooLarge } from '../support/refusal';
import { pathBelow } from '../support/uris';
import { quote } from '../support/wording';
import { git, gitLine, repositoryRoot } from './git';
import { commandHost } from './host';
import { kindOf, longestCode, peek } from './input';

const gitPath = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/');

/** A ref is that of the repository where the command runs. A submodule is at the commit that it points to. */
function resolveRef(root: string, ref: string): string | undefined {
  const parent = root !== repositoryRoot('.') && gitLine(root, ['rev-parse', '--show-superproject-working-tree']);
  const verify = (folder: string, name: string): string | undefined =>
    gitLine(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', name]);
  if (!parent) return verify(root, `${ref}^{commit}`);
  const outer = resolveRef(parent, ref);
  const pointer = outer && verify(parent, `${outer}:${gitPath(parent, root)}`);
  return pointer && verify(root, `${pointer}^{commit}`);
}

/** The repository that holds a file or a folder, as it is in one commit. */
export class Commit {
  readonly host: Host = {
    ...commandHost,
    readFile: (uri, maxBytes) => Promise.resolve().then(() => this.read(uri, maxBytes)),
  };
  private readonly root: string;
  private readonly id: string;
  private listed?: { root: string; before: string[]; now: string[] };

  constructor(
    readonly ref: string,
    path: string,
  ) {
    let folder = kindOf(path) === 'folder' ? path : dirname(path);
    // A deleted file may have taken its folders with it.
    while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
    const root = repositoryRoot(folder);
    if (root === undefined) throw new Refusal(`--base needs git, and ${path} in a git repository.`);
    const id = resolveRef(root, ref);
    if (!id) throw new Refusal(`git has no commit ${quote(ref)}. In CI, fetch it first.`);
    this.id = id;
    // The way to the repository may lead through a link, or a drive that stands for a folder.
    const real = realpathSync.native(folder);
    this.root = resolve(folder, relative(real, root));
    if (relative(realpathSync.native(this.root), root))
      throw new Refusal(`${path} leads into its repository by a link. Give its path in ${real} instead.`);
    // git minds letter case where the disk does not, and would take the file for a new one.
    const onDisk = existsSync(path) ? realpathSync.native(path) : path;
    const [given, spelled] = [relative(this.root, path), relative(root, onDisk)];
    if (given !== spelled && given.toLowerCase() === spelled.toLowerCase())
      throw new Refusal(`${path} has other letter case on disk. Give it as ${onDisk}.`);
  }

  ignores(uri: string): boolean {
    return git(this.root, ['check-ignore', '--quiet', '--', fileURLToPath(uri)]) !== undefined;
  }

  holding(uri: string): Commit {
    const commit = new Commit(this.ref, fileURLToPath(uri));
    return commit.root === this.root ? this : commit;
  }

  folders(): Folders {
    const entries = new Map<string, Map<string, boolean>>();
    for (const path of this.files().before)
      path.split('/').forEach((name, at, parts) => {
        remembered(entries, parts.slice(0, at).join('/'), () => new Map()).set(name, at < parts.length - 1);
      });
    const changed = new Set(this.list(['diff', '-z', '--name-only', '--no-renames', this.id, '--']));
    const pathOf = (uri: string): string => gitPath(this.root, fileURLToPath(uri));
    return {
      list: (uri) => [...(entries.get(pathOf(uri)) ?? [])].map(([name, isFolder]) => ({ name, isFolder })),
      ignoredByGit: () => Promise.resolve([]),
      peek: (uri) => {
        // Most files are as they were, and the disk is far quicker than a call of git.
        if (!changed.has(pathOf(uri))) return peek(uri);
        const bytes = attempt(() => this.read(uri, longestCode));
        return bytes instanceof Uint8Array ? Buffer.from(bytes).toString('latin1') : '';
      },
    };
  }

  /** The files of the commit that have since been moved or deleted. */
  goneSince(): { uri: string; path: string }[] {
    const paths = this.list(['diff-index', '-z', '--name-only', '--diff-filter=D', this.id]);
    return paths.map((path) => ({ uri: pathToFileURL(join(this.root, path)).href, path }));
  }

  /** The repository's folder, and the paths of its files in the commit and now, without those that git ignores. */
  files(): { root: string; before: string[]; now: string[] } {
    if (this.listed) return this.listed;
    const deleted = new Set(this.list(['ls-files', '-z', '--deleted']));
    const present = this.list(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    return (this.listed = {
      root: pathToFileURL(join(this.root, sep)).href,
      before: this.list(['ls-tree', '-z', '-r', '--name-only', this.id]),
      now: present.filter((path) => !deleted.has(path)),
    });
  }

  private list(args: string[]): string[] {
    const listed = git(this.root, args);
    if (!listed) throw new Refusal(`git cannot list the changes since ${quote(this.ref)}.`);
    return listed.toString().split('\0').filter(Boolean);
  }

  private read(uri: string, maxBytes: number): Uint8Array | undefined {
    const path = pathBelow(pathToFileURL(this.root).href, uri);
    if (path === undefined) return undefined;
    const name = `${this.id}:${path}`;
    const answer = git(this.root, ['cat-file', '--batch', '--follow-symlinks'], `${name}\n`);
    const headerEnd = answer?.indexOf('\n') ?? 0;
    const header = answer?.subarray(0, headerEnd).toString() ?? '';
    const size = /^\w+ blob (\d+)$/.exec(header)?.[1];
    if (answer && size !== undefined) {
      if (Number(size) > maxBytes) throw tooLarge(maxBytes);
      return answer.subarray(headerEnd + 1, headerEnd + 1 + Number(size));
    }
    // A file whose content is lost is "missing" too, but the commit still lists it.
    const isAbsent = header.endsWith(' missing') && !git(this.root, ['rev-parse', '--verify', '--quiet', name]);
    if (isAbsent || /^notdir | tree \d+$/.test(header)) return undefined;
    throw new Refusal(`git cannot give the text of ${path} in ${quote(this.ref)}.`);
  }
}
