import { expect, test } from 'vitest';
import { answer, siteWith } from '../site/live/servers';
import { folderWith } from '../support/command';
import { openInstalled } from './list-helpers';

const rules = 'User-agent: *\nDisallow: /cart/\n';

async function open(files) {
  const site = await siteWith(() => ({ '/robots.txt': answer(200, rules) }));
  // A window whose address names a file restores no tabs.
  const workbench = await openInstalled(folderWith(files));
  await workbench.page.locator('.explorer-item').first().waitFor();
  await workbench.openFile(Object.keys(files)[0]);
  await workbench.lens('Test a URL').waitFor();
  const { page, command } = workbench;
  const webview = () => page.locator('iframe.webview:visible').contentFrame().frameLocator('#active-frame');
  return {
    ...workbench,
    webview,
    site,
    async onSite(title) {
      await command(title);
      await page.getByPlaceholder('https://').fill(site.origin);
      await page.keyboard.press('Enter');
    },
    says: (text) => webview().locator('body', { hasText: text }).waitFor(),
  };
}

test('the comparison with the live site follows edits without fetching, and outlasts neither a failed fetch nor a reload', async () => {
  const { page, command, line, lens, site, onSite, says, webview } = await open({ 'robots.txt': rules });
  await page.keyboard.press('Control+b');
  await page.setViewportSize({ width: 800, height: 700 });
  await onSite('Compare with live site');
  await says(/no crawler is affected/i);
  const asked = [...site.asked];
  await line('User-agent').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('Disallow: /new\n');
  await says(/Now blocked.*\/new/);
  expect(site.asked).toEqual(asked);

  await onSite('Open live robots.txt');
  const liveTab = page.locator('.tab', { hasText: site.origin });
  await liveTab.waitFor();
  await says(/Now blocked.*\/new/);
  site.handlers['/robots.txt'] = (request) => request.socket.destroy();
  await onSite('Compare with live site');
  await says('could not be read from here');
  await liveTab.waitFor({ state: 'detached' });
  expect(await webview().locator('body').innerText()).not.toContain('Now blocked');
  site.handlers['/robots.txt'] = answer(200, rules);
  await webview().getByText('Compare again').click();
  await says(/Now blocked.*\/new/);

  site.handlers['/robots.txt'] = answer(503);
  await onSite('Open live robots.txt');
  await page.locator('.tab.active', { hasText: 'Live file' }).waitFor();
  await says(/503.*Fetch it again/s);
  await page.locator('.tab', { hasText: 'Live file' }).click({ button: 'middle' });
  await says('This report is out of date');
  site.handlers['/robots.txt'] = answer(200, rules);
  await webview().getByText('Compare again').click();
  await says(/Now blocked.*\/new/);

  await line('User-agent').click();
  await page.keyboard.press('Control+s');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
  await lens('Test a URL').waitFor();
  expect(await page.locator('.tab', { hasText: 'Compared' }).count()).toBe(0);
  await line('User-agent').click();
  await onSite('Compare with live site');
  await says(/Now blocked.*\/new/);
});

test('the view stays with the live tab in front, and follows a tab of what is served', async () => {
  const { page, command, line, openFile, site, onSite, says } = await open({
    'shop/public/robots.txt': 'User-agent: *\nDisallow: /mine/\n',
    'blog/app/robots.ts': "export default () => ({ rules: { userAgent: '*', disallow: '/drafts/' } });\n",
  });
  const viewShows = (name) => page.locator('.sidebar .monaco-list-row', { hasText: name }).waitFor();
  await page.locator('.statusbar-item', { hasText: 'Search open' }).click();
  await page.locator('.sidebar :focus').waitFor();
  await onSite('Open live robots.txt');
  await viewShows(site.origin);
  await onSite('Compare with live site');
  await says('/mine/');
  await page.locator('.tab', { hasText: site.origin }).click();
  await onSite('Open live robots.txt');
  await page.waitForTimeout(1_000);
  await viewShows(site.origin);
  await page.locator('.statusbar-item', { hasText: 'Search open' }).waitFor();

  await openFile('blog/app/robots.ts');
  await viewShows('blog/app/robots.ts');
  await command('Show what is served');
  await line('Disallow: /drafts/').waitFor();
  await openFile('shop/public/robots.txt');
  await viewShows('shop/public/robots.txt');
  await line('Disallow: /drafts/').click();
  await viewShows('blog/app/robots.ts');
});
