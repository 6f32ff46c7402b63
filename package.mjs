import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';

/**
 * Makes the .vsix from a copy of its files. VS Code's page of an extension shows pictures and follows links only on the
 * web, so there the README and the changelog go without. The whole README is the manual's first page, which a command opens.
 */

const stage = '.cache/package';
const read = (path) => readFileSync(path, 'utf8');
const withoutLocalLinks = (text) =>
  text.replace(/^!\[.*\]\((?!https:).*\)\n\n/gm, '').replace(/\[([^[\]]*)\]\((?!https:)[^()]*\)/g, '$1');

const readme = read('README.md');
const wayIn = `## Get started

In the Command Palette, run **Robots Lens: Open the manual** for all the pages that are named below, with pictures.
**Robots Lens: Open an example with mistakes** gives you a file to try things on.

`;
const pages = {
  // Whoever reads this page needs no instructions for a clone.
  'README.md': withoutLocalLinks(readme.replace(/^## Install and run\n[^]*?(?=^## )/m, wayIn)),
  'CHANGELOG.md': withoutLocalLinks(read('CHANGELOG.md')),
  // vsce gives the changelog a name in lower case.
  'manual.md': readme
    .replace('(CHANGELOG.md)', '(changelog.md)')
    .replace('(server/src/crawlers/NOTICE.txt)', '(dist/THIRD-PARTY-NOTICES.txt)'),
  '.vscodeignore': '.vscodeignore\n',
};

rmSync(stage, { recursive: true, force: true });
for (const path of await listFiles({ packageManager: PackageManager.None })) cpSync(path, join(stage, path));
for (const [name, text] of Object.entries(pages)) writeFileSync(join(stage, name), text);
await createVSIX({
  cwd: resolve(stage),
  packagePath: resolve(),
  dependencies: false,
  allowMissingRepository: true,
});
