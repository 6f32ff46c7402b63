import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { expect, onTestFinished, test } from 'vitest';
import { project, vsix } from '../editor/programs';
import { folderWith } from '../support/command';
import { startServer } from '../support/lsp';
import { install, pack } from './npm';

/** The copy from which package.mjs makes the .vsix. */
const stage = join(project, '.cache/package');
const packed = () => listFiles({ cwd: stage, packageManager: PackageManager.None });

test('the .vsix is under 2 MB and holds only bundles and assets', async () => {
  expect(statSync(vsix).size).toBeLessThan(2_000_000);
  const files = await packed();
  expect(files).toContain('dist/THIRD-PARTY-NOTICES.txt');
  expect(files.filter((path) => /\.(ts|map)$|^(test|node_modules|server)\/|^\./.test(path))).toEqual([]);
});

test("the extension's page has no picture or link that VS Code cannot follow, and the manual's all lead into the package", async () => {
  const targetsIn = (page) =>
    [...readFileSync(join(stage, page), 'utf8').matchAll(/\]\((?!https?:|#)([\w./-]+)/g)].map(([, path]) =>
      join(dirname(page), path),
    );
  expect([targetsIn('README.md'), targetsIn('CHANGELOG.md')]).toEqual([[], []]);
  expect(readFileSync(join(stage, 'README.md'), 'utf8')).toContain('Robots Lens: Open the manual');
  const files = (await packed()).map((path) => path.replace(/^(README|CHANGELOG).md$/, (name) => name.toLowerCase()));
  const targets = files.filter((path) => /^(manual|docs.*)\.md$/.test(path)).flatMap(targetsIn);
  expect(targets).toContain('docs/images/lens.png');
  expect(targets.filter((path) => !files.includes(path))).toEqual([]);
});

test.each([
  ['npm pack', pack],
  ['a git URL of the last commit', () => `git+${pathToFileURL(project)}`],
])('%s installs a working command', async (_name, source) => {
  const cwd = folderWith({
    'package.json': '{}',
    'public/robots.txt': 'User-agent: *\nDisallow: /a\n',
    'public/index.html': '<p>Home',
    'public/a.html': '<meta name="robots" content="noindex">',
  });
  install(cwd, source());
  const program = join(cwd, 'node_modules/.bin/robots-lens');
  expect(spawnSync(program, ['check'], { cwd, encoding: 'utf8' })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('[blocked-noindex-page]'),
  });

  const server = await startServer({ program });
  onTestFinished(server.stop);
  expect(await server.open('Disallow: /a\n').diagnostics()).toMatchObject([{ code: 'rule-outside-group' }]);
});
