/** Finds the file that an import means, in the project's own code only. */

import { parse } from 'jsonc-parser';
import { URI, Utils } from 'vscode-uri';
import { foldersAbove } from '../../../support/uris';

export interface Import {
  from: string;
  specifier: string;
}

export type ReadText = (uri: string) => Promise<string | undefined>;

export interface File {
  uri: string;
  text: string;
}

interface Aliases {
  /** Where `paths` start. */
  base?: URI;
  baseUrl?: URI;
  paths?: Record<string, unknown>;
}

interface CompilerConfig {
  extends?: unknown;
  compilerOptions?: { baseUrl?: unknown; paths?: Record<string, unknown> };
}

const suffixes = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.json'];
const deepestExtends = 4;

/** What the frameworks set up in configuration that they generate, which is not in a repository. */
const usualAliases = {
  $lib: ['src/lib'],
  '$lib/*': ['src/lib/*'],
  '@/*': ['src/*', '*'],
  '~/*': ['app/*', 'src/*', '*'],
  '~~/*': ['*'],
};

async function fileAt(target: URI, read: ReadText): Promise<File | undefined> {
  const { path } = target;
  if (path.split('/').includes('node_modules')) return undefined;
  // TypeScript is imported by the name that it has once compiled.
  const paths = /\.(?:[cm]?[jt]s|[jt]sx|json)$/.test(path)
    ? [path, path.replace(/js(x?)$/, 'ts$1')]
    : [...suffixes.map((suffix) => path + suffix), ...suffixes.slice(0, 3).map((suffix) => `${path}/index${suffix}`)];
  for (const candidate of paths) {
    const uri = target.with({ path: candidate }).toString();
    const text = await read(uri);
    if (text !== undefined) return { uri, text };
  }
  return undefined;
}

async function aliasesIn(file: URI, read: ReadText, depth = 0): Promise<Aliases | undefined> {
  const text = file.path.includes('/node_modules/') ? undefined : await read(file.toString());
  if (text === undefined) return undefined;
  const config = (parse(text) ?? {}) as CompilerConfig;
  const folder = Utils.dirname(file);
  const aliases: Aliases = {};
  for (const parent of [config.extends].flat())
    if (typeof parent === 'string' && parent.startsWith('.') && depth < deepestExtends) {
      const name = parent.endsWith('.json') ? parent : `${parent}.json`;
      Object.assign(aliases, await aliasesIn(Utils.resolvePath(folder, name), read, depth + 1));
    }
  const { baseUrl, paths } = config.compilerOptions ?? {};
  if (typeof baseUrl === 'string') aliases.baseUrl = Utils.resolvePath(folder, baseUrl);
  return paths ? { ...aliases, paths, base: folder } : aliases;
}

/** The nearest folder with a compiler configuration or a package.json. */
async function projectOf(from: string, read: ReadText): Promise<(Aliases & { root: URI }) | undefined> {
  for (const root of foldersAbove(from).map((folder) => URI.parse(folder))) {
    const aliases =
      (await aliasesIn(Utils.joinPath(root, 'tsconfig.json'), read)) ??
      (await aliasesIn(Utils.joinPath(root, 'jsconfig.json'), read));
    if (aliases || (await read(Utils.joinPath(root, 'package.json').toString())) !== undefined)
      return { ...aliases, root };
  }
  return undefined;
}

/** As in TypeScript, an exact name wins, and then the longest text before the star. */
function targetsOf(specifier: string, paths: Record<string, unknown>): string[] | undefined {
  const fixed = (pattern: string): number => (pattern.includes('*') ? pattern.indexOf('*') : Infinity);
  for (const pattern of Object.keys(paths).sort((one, other) => fixed(other) - fixed(one))) {
    const [start = '', end] = pattern.split('*');
    if (end === undefined ? specifier !== start : !specifier.startsWith(start) || !specifier.endsWith(end)) continue;
    const middle = specifier.slice(start.length, specifier.length - (end?.length ?? 0));
    return [paths[pattern]]
      .flat()
      .flatMap((target) => (typeof target === 'string' ? target.split('*').join(middle) : []));
  }
  return undefined;
}

export async function resolveImport({ from, specifier }: Import, read: ReadText): Promise<File | undefined> {
  const importer = URI.parse(from);
  if (/^\.\.?(?:\/|$)/.test(specifier)) return fileAt(Utils.resolvePath(Utils.dirname(importer), specifier), read);
  const project = /^(?:node:|next(?:\/|$)|\$(?:env|app)\/|astro:)/.test(specifier)
    ? undefined
    : await projectOf(from, read);
  if (!project) return undefined;
  const { root, baseUrl, base = root, paths = {} } = project;
  const filesAt = async (folder: URI, targets: readonly string[]): Promise<File[]> => {
    const files = await Promise.all(targets.map((target) => fileAt(Utils.resolvePath(folder, target), read)));
    return files.filter((file) => file !== undefined);
  };
  const configured = targetsOf(specifier, paths);
  if (configured) return (await filesAt(baseUrl ?? base, configured))[0];
  const usual = targetsOf(specifier, usualAliases);
  // A guess is taken only where there is no other.
  const files = usual ? await filesAt(root, usual) : baseUrl ? await filesAt(baseUrl, [specifier]) : [];
  return files.length === 1 ? files[0] : undefined;
}
