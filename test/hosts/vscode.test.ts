import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { project, vsix } from '../editor/programs';
import { folderWith } from '../support/command';
import { sitemapOf } from '../support/memory-host';
import { openWorkbench } from './workbench';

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
  await lens(/\/cart\/1: ✗ blocked/).waitFor();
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
  const workbench = await open(folder, { file: 'robots.txt', extensions: [vsix], trust: false, settings });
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

test('the URL tester works by keyboard, keeps text as text, and exports what it shows', async () => {
  const urls = ['/cart/<b>1</b>', '=1+1', ...Array.from({ length: 50_000 }, (_, at) => `/p/${at}`), '/cart/last'];
  const folder = folderWith({ 'robots.txt': robots, 'urls.csv': urls.join('\n') });
  const { page, command, lens, webview } = await open(folder, { file: 'robots.txt', extensions: [vsix] });
  await lens('Covers').waitFor();
  await command('Open URL tester');
  await webview().locator('#header', { hasText: 'Googlebot' }).waitFor();
  await webview().locator('#load').press('Enter');
  await page.locator('.quick-input-list .monaco-list-row', { hasText: 'urls.csv' }).click();
  await webview().locator('#summary', { hasText: '2 of 50,003 blocked' }).waitFor();
  expect(await webview().locator('#rows .url').first().innerText()).toBe('/cart/<b>1</b>');
  expect(await webview().locator('#rows .message').innerText()).toContain('neither a path');
  expect(await webview().locator('#rows .row').count()).toBeLessThan(100);

  await webview().locator('#blocked-only').press('Space');
  await webview().locator('#export').press('Enter');
  const exported = join(folder, 'robots-verdicts.csv');
  await expect.poll(() => page.locator('.quick-input-box input').inputValue(), patiently).toBe(exported);
  await page.locator('.quick-input-action', { hasText: 'OK' }).click();
  await expect.poll(() => existsSync(exported) && readFileSync(exported, 'utf8'), patiently).toContain('/cart/last');
  expect(readFileSync(exported, 'utf8')).not.toContain('/p/');

  await webview().locator('#grid').press('ArrowDown');
  await webview().locator('#explanation', { hasText: '/cart/last is blocked for Googlebot' }).waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.statusbar-item', { hasText: 'Ln 3, Col 1' }).waitFor();
});

test('in a browser the server runs in a Web Worker, and reads the site through the editor', async () => {
  const served = [];
  const files = createServer(({ url }, response) => {
    const path = join(project, new URL(url, 'http://127.0.0.1').pathname);
    served.push(url);
    if (!existsSync(path)) return response.writeHead(404).end();
    response.setHeader('content-type', path.endsWith('.js') ? 'text/javascript' : 'text/plain').end(readFileSync(path));
  });
  await once(files.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void files.close());

  const folder = folderWith({ 'robots.txt': robots, 'sitemap.xml': sitemapOf('/cart/1') });
  const workbench = await open(folder, { file: 'robots.txt' });
  const { page, address, command, line } = workbench;
  await line('Disalow').waitFor();
  await command('Install Extension from Location');
  await page.getByPlaceholder('Location of the web extension').fill(`http://${address}/proxy/${files.address().port}/`);
  await page.keyboard.press('Enter');
  await expect.poll(() => served, patiently).toContain('/package.json');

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
