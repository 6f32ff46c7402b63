import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/command';
import { commitAll } from '../support/folders';
import { blocking, builtSite, inFolder, nextApp, oddName, onWindows } from './drives';

const said = (code, text) => ({ code, out: expect.stringContaining(text) });

test.each([
  ['..\\built', 'C/built'],
  ['..\\..\\..\\built', 'C/built'],
  ['\\built', 'C/built'],
  [`d:\\${oddName}\\`, `D/${oddName}`],
  ['D:\\', 'D'],
])('the root %s of robots-lens.json is read', async (root, folder) => {
  const site = { 'robots-lens.json': JSON.stringify({ root }), 'src/robots.txt': blocking('/assets/') };
  onWindows({ ...inFolder('C/site', site), ...inFolder(folder, builtSite) }, 'D:\\');
  expect(await run(['check', 'C:\\site\\src\\robots.txt'])).toMatchObject(said(1, 'blocks-page-resources'));
});

test('a project at the root of a drive is searched, and its imports are read', async () => {
  onWindows(inFolder('D', nextApp), 'D:\\');
  const [checked, rendered] = await Promise.all([run(['check']), run(['render', '.\\app\\robots.ts'])]);
  expect(checked).toMatchObject(said(0, 'app\\robots.ts'));
  expect(rendered).toMatchObject(said(0, 'Disallow: /cart/'));
});

test.each([`c:\\work\\${oddName}`, `S:\\${oddName}`])('reports in %s have paths from the repository', async (cwd) => {
  const drives = onWindows({ [`C/work/${oddName}/robots.txt`]: blocking('/'), 'D/robots.txt': blocking('/') }, cwd);
  commitAll(join(drives, 'C/work'));
  const [github, sarif] = await Promise.all(
    ['github', 'sarif'].map((format) => run(['check', '.', 'D:\\robots.txt', '--format', format])),
  );
  expect(github.out).toContain('file=Büro #1 100%25/robots.txt,');
  const { results } = JSON.parse(sarif.out).runs[0];
  expect(results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri)).toEqual([
    'B%C3%BCro%20%231%20100%25/robots.txt',
    'file:///D:/robots.txt',
  ]);
});

test.each([
  [`C/${oddName}`, `c:\\${oddName}`, 'app\\robots.ts'],
  [`C/${oddName}`, 'D:\\', `C:\\${oddName}`],
  ['D', 'D:\\', '.'],
  ['C/site', 'C:\\SITE', 'app\\robots.ts'],
  ['C/work', 'S:\\', 'app\\robots.ts'],
  ['C/work/site', 'S:\\site', '.'],
])('a generator in %s is compared with its commit, from %s as %s', async (folder, cwd, name) => {
  const project = commitAll(join(onWindows(inFolder(folder, nextApp), cwd), folder));
  writeFileSync(join(project, 'lib/hidden.ts'), "export const hidden = '/shop/';");
  const { code, out, err } = await run(['diff', '--base', 'main', name]);
  expect(out).toContain('/cart/');
  expect([err, code, out]).toEqual(['', 1, expect.stringContaining('/shop/')]);
});

test.each([
  ['C:\\work', 'PUBLIC\\Robots.txt'],
  ['S:\\', 'public\\robots.txt'],
])('in %s, %s is not taken for a new file', async (cwd, name) => {
  commitAll(join(onWindows({ 'C/work/public/robots.txt': blocking('/cart/') }, cwd), cwd === 'S:\\' ? 'C' : 'C/work'));
  const { code, out, err } = await run(['diff', '--base', 'main', name]);
  expect([code, out, err]).toEqual([2, '', expect.stringContaining('C:\\work\\public')]);
});

test('a deleted file is compared with its commit', async () => {
  const drives = onWindows({ 'C/site/public/robots.txt': blocking('/cart/') }, 'c:\\site');
  rmSync(join(commitAll(join(drives, 'C/site')), 'public'), { recursive: true });
  expect(await run(['diff', '--base', 'main', 'public\\robots.txt'])).toMatchObject(said(1, '/cart/'));
});

test('a file on another drive is edited', async () => {
  const drives = onWindows({ [`D/${oddName}/robots.txt`]: blocking('/cart/') });
  expect((await run(['block', `d:\\${oddName}\\robots.txt`, '/shop/', '--folder', '--write'])).code).toBe(0);
  expect(readFileSync(join(drives, 'D', oddName, 'robots.txt'), 'utf8')).toContain('Disallow: /shop/\r\n');
});
