import { maxInputBytes } from '../syntax/limits';
import { isSkippedFolder } from '../site/disk';
import { generatorKindOf } from '../sources/generators/names';
import { Refusal } from '../support/refusal';
import { nameOf, pathBelow, pathOf, resolveIn } from '../support/uris';
import { isRobotsName } from '../syntax/file-names';
import type { Layer } from './config/layers';
import { configIn, configName, nearestConfig, type Context } from './config/project';

/** Finding the robots files in a folder. */

export interface Folders {
  /** Throws a Refusal when the folder cannot be read: a search that skipped it would pass without knowing. */
  list(uri: string): Promise<{ name: string; isFolder: boolean }[]>;
  /** What git ignores in a folder, as paths from it. Those of folders end in a slash. */
  ignoredByGit(uri: string): Promise<string[]>;
}

type Filter = (uri: string, isFolder: boolean) => boolean;

function inFolder(folder: string, test: (path: string) => boolean): Filter {
  return (uri, isFolder) => test(`${pathBelow(folder, uri) ?? ''}${isFolder ? '/' : ''}`);
}

async function excludedBy({ exclude, mistakes }: Layer, folder: string): Promise<Filter> {
  if (mistakes.length > 0) throw new Refusal(mistakes.join(' '));
  if (exclude.length === 0) return () => false;
  const { default: ignore } = await import('ignore');
  const patterns = ignore({ allowRelativePaths: true }).add(exclude.map((pattern) => pattern.replace(/^\.\//, '/')));
  return inFolder(folder, (path) => patterns.ignores(path));
}

async function isRobotsFile({ host }: Context, uri: string): Promise<boolean> {
  const name = nameOf(uri);
  if (!/^robots(\.blade)?\.php$/.test(name)) return isRobotsName(name) || generatorKindOf(pathOf(uri)) !== undefined;
  // A file of this name is as often a class, a page, or WordPress's own code.
  const bytes = await host.readFile(uri, maxInputBytes).catch(() => undefined);
  return /user-agent\s*:/i.test(new TextDecoder().decode(bytes));
}

/** Their URIs, by name. It skips node_modules, what git ignores, and what the nearest robots-lens.json excludes. */
export async function findRobotsFiles(context: Context, folders: Folders, top: string): Promise<string[]> {
  const found: string[] = [];
  const search = async (folder: string, inherited: { git: Filter; config: Filter } | undefined): Promise<void> => {
    const entries = (await folders.list(folder)).sort((one, other) => (one.name < other.name ? -1 : 1));
    const has = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
    let { git, config } = inherited ?? {};
    if (!git || has('.git')) {
      const ignored = new Set(await folders.ignoredByGit(folder));
      git = inFolder(folder, (path) => ignored.has(path));
    }
    const own = has(configName) ? await configIn(context, folder) : undefined;
    const ruling = own ? ([own, folder] as const) : !config && (await nearestConfig(context, folder));
    config = ruling ? await excludedBy(...ruling) : (config ?? (() => false));

    for (const { name, isFolder } of entries) {
      if (isFolder ? isSkippedFolder(name) : !/robot|sitemap|^(route|\+server|index)\./i.test(name)) continue;
      const uri = resolveIn(folder, name);
      if (git(uri, isFolder) || config(uri, isFolder)) continue;
      if (isFolder) await search(uri, { git, config });
      else if (await isRobotsFile(context, uri)) found.push(uri);
    }
  };
  await search(top, undefined);
  return found;
}
