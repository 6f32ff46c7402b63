import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { vsix } from '../editor/programs';
import { answer, brokenSite, listen, page as html, rules, siteWith } from '../site/live/servers';
import { scratch } from '../support/folders';
import { expectReadableInEveryTheme } from './list-helpers';
import { openWorkbench } from './workbench';

const next = '{ "dependencies": { "next": "16" } }';
const folder = scratch({
  'shop/package.json': next,
  'shop/public/robots.txt': 'User-agent: *\nDisallow: /admin/\n',
  'shop/app/admin/users/page.tsx': '',
  'blog/package.json': next,
  'blog/public/robots.txt': 'User-agent: *\nDisallow: /admin/\n',
  'blog/app/page.tsx': '',
});
const poll = (read) => expect.poll(read, { timeout: 40_000 });

let workbench;
beforeAll(
  async () => void (workbench = await openWorkbench(folder, { file: 'shop/public/robots.txt', extensions: [vsix] })),
);
afterAll(() => workbench?.close());

const warnings = () => workbench.page.locator('.editor-group-container').first().locator('.squiggly-warning').count();

async function checkLive(address) {
  await workbench.command('Check the live site');
  await workbench.page.getByPlaceholder('https://').fill(address);
  await workbench.page.keyboard.press('Enter');
}

test('a new page on disk brings a finding, in its own app only, and the fix ends it', async () => {
  const { page, lens, line, openFile } = workbench;
  await lens('Test a URL').waitFor();
  // The folder is watched only some time after the file opens, so the page is saved until it is noticed.
  await poll(() => {
    mkdirSync(join(folder, 'shop/app/(private)/admin'), { recursive: true });
    writeFileSync(join(folder, 'shop/app/(private)/admin/page.tsx'), '');
    return page.waitForTimeout(1_000).then(warnings);
  }).toBe(1);
  await openFile('blog/public/robots.txt');
  await poll(warnings).toBe(0);

  await openFile('shop/public/robots.txt');
  await line('/admin/').getByText('admin').hover();
  await page.locator('.monaco-hover', { hasText: 'leaves the page /admin open' }).waitFor();
  await line('/admin/').getByText('admin').click();
  await page.keyboard.press('Control+.');
  await page
    .locator('.action-widget .monaco-list-row.focused', { hasText: 'Also block /admin$ and /admin?' })
    .waitFor();
  await page.keyboard.press('Enter');
  await line('/admin$').waitFor();
  await poll(warnings).toBe(0);
});

test('the live site is checked, and checked again after a repair', async () => {
  const { page, webview } = workbench;
  const site = await brokenSite();
  await checkLive(site.origin);
  await webview().getByText('4 problems found.').waitFor();
  // Two of them are about the rule for /thanks, and share its mark.
  await poll(warnings).toBe(3);

  site.handlers['/robots.txt'] = answer(200, 'User-agent: *\nDisallow: /theme/\n');
  await checkLive(site.origin);
  await webview().getByText('1 problem found.').waitFor();
  await poll(() => page.locator('.squiggly-warning').count()).toBe(1);
});

test('a later check that fails leaves nothing of the earlier one, and a finding lists its files and leads to its rule', async () => {
  const { page, webview, command } = workbench;
  const body = () => webview().locator('body');
  const says = (text) => body().filter({ hasText: text }).waitFor();
  const marks = () => page.locator('.squiggly-warning').count();
  const file = answer(200, 'User-agent: *\nDisallow: /cart/\nDisallow: /theme/\n');
  const sheets = ['a', 'b', 'c', '[x](command:robotsTxt.checkLive)'].map(
    (name) => `<link rel="stylesheet" href="/theme/${name}.css">`,
  );
  const site = await siteWith(() => ({ '/': html(sheets.join('')) }));
  const liveTab = page.locator('.tab', { hasText: site.origin });
  const checkAgain = (handler) => {
    site.handlers['/robots.txt'] = handler;
    return webview().getByText('Check again', { exact: true }).click();
  };
  const expectFinding = async () => {
    await says(/1 problem found.*and 3 more.*\/theme\/b.css.*\/theme\/c.css/s);
    await poll(marks).toBe(1);
  };
  await command('View: Close All Editor Groups');
  await page.getByRole('button', { name: "Don't Save" }).click();
  await page.keyboard.press('Control+b');
  await page.setViewportSize({ width: 800, height: 700 });
  site.handlers['/robots.txt'] = file;
  await checkLive(site.origin);
  await expectFinding();
  expect(await webview().locator('a').allInnerTexts()).toEqual(['Check again', 'line 3']);
  await webview().getByRole('link', { name: 'line 3' }).click();
  await page.locator('.active-line-number', { hasText: '3' }).waitFor();
  await liveTab.waitFor();
  await expectReadableInEveryTheme(workbench, folder, 'live-check');

  await checkAgain(() => {});
  await says('Checking 127.0.0.1');
  await poll(marks).toBe(0);
  await page.locator('.notification-toast').getByRole('button', { name: 'Cancel' }).click();
  await says('cancelled');
  const failures = [
    [answer(503), /served no robots.txt.*503.*then check again/s],
    [answer(404), /served no robots.txt.*404/s],
    [
      answer(403, '', 'text/html', { 'cf-mitigated': 'challenge' }),
      /could not be read from here.*challenge.*through the firewall/s,
    ],
    [() => {}, /could not be read from here.*within 10 s/s],
  ];
  for (const [handler, text] of failures) {
    await checkAgain(file);
    await expectFinding();
    await checkAgain(handler);
    await says(text);
    expect([await body().innerText(), await liveTab.count()]).toEqual([expect.not.stringContaining('/theme/'), 0]);
  }
  await expectReadableInEveryTheme(workbench, folder, 'live-check-failed');

  await checkAgain(file);
  await expectFinding();
  site.handlers['/robots.txt'] = answer(200, rules);
  await command('Open live robots.txt');
  await page.getByPlaceholder('https://').fill(site.origin);
  await page.keyboard.press('Enter');
  await says('This report is out of date');
  await poll(marks).toBe(0);
});

test('a crawl shows its progress and can be cancelled', async () => {
  const site = await siteWith(() => ({ '/robots.txt': answer(200, rules), other: () => {} }));
  await checkLive(site.origin);
  const toast = workbench.page.locator('.notification-toast', { hasText: 'of at most 50' });
  await toast.waitFor();
  await toast.getByRole('button', { name: 'Cancel' }).click();
  await poll(site.open).toBe(0);
  expect(site.asked).not.toContain('GET /cart/');
  expect(await workbench.page.locator('.tab', { hasText: new URL(site.origin).port }).count()).toBe(0);
});

test("VS Code's proxy setting is used, and a refusal gives no verdict", async () => {
  const asked = [];
  const proxy = createServer().on('connect', ({ url }, socket) =>
    socket.end(`HTTP/1.1 407 ${asked.push(url)}\r\n\r\n`),
  );
  await workbench.close();
  workbench = await openWorkbench(folder, {
    extensions: [vsix],
    settings: { 'http.proxy': `http://${await listen(proxy)}` },
  });
  const site = await siteWith(() => ({}));
  await checkLive(site.origin);
  await workbench.webview().getByText('the proxy answered 407').waitFor();
  expect([asked, site.asked]).toEqual([expect.arrayContaining([new URL(site.origin).host]), []]);
});
