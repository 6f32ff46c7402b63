import { execFileSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { project } from '../editor/programs';
import { folderWith } from '../support/command';

const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

export const install = (cwd, source) => npm(cwd, 'install', '--no-audit', '--no-fund', '--prefer-offline', source);

/** Gives the tarball. It is made in a copy, since "npm pack" empties dist/ and builds it anew while other tests use it. */
export function pack() {
  const copy = folderWith();
  const filter = (path) => !['.cache', '.git', 'dist', 'node_modules'].includes(relative(project, path));
  cpSync(project, copy, { recursive: true, filter });
  symlinkSync(join(project, 'node_modules'), join(copy, 'node_modules'));
  return join(copy, npm(copy, 'pack', '--silent'));
}
