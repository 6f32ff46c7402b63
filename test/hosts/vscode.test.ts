import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { vsix } from '../editor/programs';
import { folderWith } from '../support/command';
import { sitemapOf } from '../support/memory-host';
import { openWebWorkbench, openWorkbench } from './workbench';

const robots = '# https://a.test/cart/1\nUser-agent: *\nDisallow: /cart/\nDisalow: /drafts/\n';
const patiently = { timeout: 60_000 };

async function open(folder, options) {
  const workbench = await openWorkbench(folder, options);
  onTestFinished(workbench.close);
  return workbench;
}

/** Tests the URL under the cursor, then mends the misspelled field. */
async function doTheMainJob({ page, line, lens, command }) {
  await page.locator('.squiggly-error').waitFor();
  await line('a.test').click({ position: { x: 80, y: 8 } });
  await lens('Blocked: /cart/1').waitFor();
  await line('Disalow').click({ position: { x: 20, y: 8 } });
  await command('Quick Fix...');
  await page.locator('.action-widget', { hasText: 'Rename' }).waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.squiggly-error').waitFor({ state: 'detached' });
  await page.keyboard.press('Control+s');
}

const savedIn = (folder) => () => readFileSync(join(folder, 'robots.txt'), 'utf8');

test('the installed .vsix does the main job in an untrusted workspace', async () => {
  const folder = folderWith({ 'robots.txt': robots });
  const settings = {
    'security.workspace.trust.startupPrompt': 'never',
    'security.workspace.trust.untrustedFiles': 'open',
  };
  const workbench = await open(folder, {
    file: 'robots.txt',
    extensions: [vsix],
    isFresh: true,
    trust: false,
    settings,
  });
  await workbench.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
  await doTheMainJob(workbench);
  await expect.poll(savedIn(folder), patiently).toContain('Disallow: /drafts/');
});

test('each folder of a multi-root workspace has its own settings', async () => {
  const folder = folderWith({
    'two.code-workspace': JSON.stringify({ folders: [{ path: 'one' }, { path: 'two' }] }),
    'two/robots.txt': 'User-agent: *\nDisallow: /cart/\n',
    'two/.vscode/settings.json': JSON.stringify({ 'robotsTxt.root': 'out' }),
    'two/out/sitemap.xml': sitemapOf('/cart/1'),
    'one/out/sitemap.xml': sitemapOf('/other'),
  });
  const { page, command } = await open(join(folder, 'two.code-workspace'), {
    file: '../two/robots.txt',
    extensions: [vsix],
  });
  await page.locator('.squiggly-warning').waitFor();
  await command('Focus Problems');
  expect(await page.locator('.markers-panel .marker-message-details-container').innerText()).toContain('/cart/1');
});

test('in a browser the server runs in a Web Worker, and reads the site through the editor', async () => {
  const folder = folderWith({ 'robots.txt': robots, 'sitemap.xml': sitemapOf('/cart/1') });
  const workbench = await openWebWorkbench(folder, { file: 'robots.txt' });
  onTestFinished(workbench.close);
  const { page, command, line, served } = workbench;
  await doTheMainJob(workbench);
  await page.locator('.squiggly-warning').waitFor();
  await expect.poll(savedIn(folder), patiently).toContain('Disallow: /drafts/');
  await command('Restart the language server');
  await line('/drafts/').click({ position: { x: 20, y: 8 } });
  await page.keyboard.press('Backspace');
  await page.locator('.squiggly-error').waitFor();
  expect(served).toContain('/dist/server-web.js');
  expect(served).not.toContain('/dist/server.js');
});

test('in a browser a generator is read, and only the parser that it needs is fetched', async () => {
  const generator =
    "export default function robots() {\n  return { rules: { userAgent: '*', disallow: 'admin/' } };\n}\n";
  const workbench = await openWebWorkbench(folderWith({ 'app/robots.ts': generator }), { file: 'app/robots.ts' });
  onTestFinished(workbench.close);
  await workbench.page.locator('.squiggly-error').waitFor();
  expect(workbench.served).toContain('/dist/lazy/babel-parser.js');
  expect(workbench.served).not.toContain('/dist/lazy/lezer-php.js');
});
