import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { repositoryRoot } from '../../node/git';
import { isAddress } from '../inputs';

/** GitHub resolves a path from the repository's root, wherever the command ran. Undefined for what lies outside it. */
export function pathInRepository(path: string): string | undefined {
  if (path === '-' || isAddress(path)) return undefined;
  const root = repositoryRoot('.') ?? realpathSync.native('.');
  const inside = relative(root, join(realpathSync.native(dirname(path)), basename(path)));
  return inside.startsWith(`..${sep}`) || isAbsolute(inside) ? undefined : inside.replaceAll(sep, '/');
}
