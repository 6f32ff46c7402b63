import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { vsix } from '../editor/programs';
import { folderWith } from '../support/command';
import { commitAll } from '../support/folders';
import { narrow, screenshot } from './narrow';
import { openWorkbench } from './workbench';

async function open(folder, file) {
  const workbench = await openWorkbench(folder, { file, extensions: [vsix] });
  onTestFinished(workbench.close);
  const { page } = workbench;
  return {
    ...workbench,
    row: (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first(),
    titled: (text) => page.locator('.quick-input-title', { hasText: text }).waitFor(),
    told: (text) => page.locator('.notification-list-item', { hasText: text }).first().waitFor(),
    tab: (text) => page.locator('.tab', { hasText: text }),
  };
}

test("a link is judged by its own site's file, and an unclear site is asked for", async () => {
  const folder = folderWith({
    'shop/public/robots.txt': 'User-agent: *\nDisallow: /cart/\n',
    'shop/public/help/index.html': '<a href="../cart/2">Your cart</a>\n',
    'blog/public/robots.txt': 'User-agent: *\nDisallow: /drafts/\n',
    'blog/content/post.md': '[A draft of mine](/drafts/1)\n\n[A relative link](../2)\n\nPlain words here\n',
    'notes.md': 'Is /drafts/1 open?\n',
  });
  const { page, command, openFile, line, lens, row, titled, told } = await open(folder, 'shop/public/robots.txt');
  const testAt = async (text) => {
    await line(text).click({ position: { x: 50, y: 8 } });
    await command('Test against robots.txt');
  };
  await lens('Covers').waitFor();
  for (const [path, text, site] of [
    ['blog/content/post.md', 'A draft', 'blog'],
    ['shop/public/help/index.html', 'Your cart', 'shop'],
    ['blog/content/post.md', 'A draft', 'blog'],
  ]) {
    await openFile(path);
    await testAt(text);
    await titled(`${site}/public/robots.txt`);
    await row('Googlebot: blocked').waitFor();
    await page.keyboard.press('Escape');
  }
  await testAt('A relative');
  await told('Cannot tell which URL');
  await testAt('Plain words');
  await told('There is no URL at the cursor');

  await openFile('notes.md');
  await testAt('open?');
  await row('shop/public/robots.txt').click();
  await titled('shop/public/robots.txt');
  await row('Googlebot: allowed').waitFor();
});

test("a live tab is named by its address, and is never taken for the user's file", async () => {
  let status = 200;
  const site = createServer((_, response) =>
    response.writeHead(status, { 'content-type': 'text/plain' }).end('User-agent: *\nDisallow: /live/\n'),
  );
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void site.close());
  const origin = `http://127.0.0.1:${site.address().port}`;
  const folder = folderWith({ 'public/robots.txt': 'User-agent: *\nDisallow: /mine/\n', 'other/robots.txt': '' });
  const { page, command, lens, line, titled, tab, webview } = await open(folder, 'public/robots.txt');
  const openLive = async () => {
    await command('Open live robots.txt');
    await titled('Open live');
    await page.locator('.quick-input-box input').fill(origin);
    await page.keyboard.press('Enter');
  };
  await lens('Covers').waitFor();
  await openLive();
  await line('/live/').waitFor();
  await tab(`${origin}/robots.txt`).waitFor();

  await command('Compare with live site');
  await titled('Compare public/robots.txt');
  await page.keyboard.press('Enter');
  await webview().locator('body', { hasText: '/mine/' }).waitFor();
  expect(await webview().locator('body').innerText()).toContain('/live/');

  status = 503;
  await openLive();
  await tab('Live file').waitFor();
  await tab(`${origin}/robots.txt`).waitFor({ state: 'detached' });
});

test('in a subfolder of a repository the baseline follows a symbolic link, git mv and each commit', async () => {
  const text = 'User-agent: *\nDisallow: /a\n';
  const folder = folderWith({
    'shared/rules.txt': text,
    'sites/old/robots.txt': `${text}Disallow: /old\n`,
    'sites/linked/.keep': '',
  });
  symlinkSync('../../shared/rules.txt', join(folder, 'sites/linked/robots.txt'));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@a.test', ...args], { cwd: folder });
  commitAll(folder);
  git('mv', 'sites/old', 'sites/new');
  writeFileSync(join(folder, 'sites/robots.txt'), text);
  const { page, openFile, lens, line, webview } = await open(join(folder, 'sites'), 'linked/robots.txt');
  await narrow(page);
  const addAndSave = async (rule) => {
    await line('User-agent').click();
    await page.keyboard.press('Control+End');
    await page.keyboard.insertText(rule);
    await page.keyboard.press('Control+s');
    await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  };
  await lens('Covers').waitFor();
  await addAndSave('Disallow: /b');
  await lens('Changed: /b is now blocked').waitFor();
  await screenshot(page, 'subfolder-commit');
  git('commit', '--quiet', '--message', 'Block', 'shared');
  await lens('Changed').waitFor({ state: 'detached' });

  await openFile('robots.txt');
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('Disallow: /c');
  await lens('Changed since the saved file: /c is now blocked').waitFor();
  await screenshot(page, 'saved-file');
  await page.keyboard.press('Control+s');
  await lens('Changed').waitFor({ state: 'detached' });

  await openFile('new/robots.txt');
  await addAndSave('Disallow: /moved');
  await lens('Changed: /moved is now blocked').click();
  await webview().locator('body', { hasText: '/moved' }).waitFor();
  git('commit', '--all', '--quiet', '--message', 'Move');
  await webview()
    .locator('body', { hasText: /no crawler is affected/i })
    .waitFor();
});
