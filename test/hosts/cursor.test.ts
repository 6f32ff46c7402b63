import { expect, onTestFinished, test } from 'vitest';
import { vsix } from '../editor/programs';
import { folderWith } from '../support/command';
import { narrow, screenshot } from './narrow';
import { openWorkbench } from './workbench';

const robots = `# See https://a.test/cart/1 first.
# /cart/2
# expect: CCBot blocked /cart/3
User-agent: *
Disallow: /cart/ # like /cart/4
Allow: /cart/help

User-agent: GPTBot
Disallow: /

Sitemap: https://a.test/sitemap.xml
# The end`;

async function open(files, options) {
  const workbench = await openWorkbench(folderWith(files), {
    file: Object.keys(files)[0],
    extensions: [vsix],
    ...options,
  });
  onTestFinished(workbench.close);
  return workbench;
}

/** The text and colours of the verdict at the end of a line, which is drawn by CSS. */
const endOfLine = (page) =>
  page.evaluate(() => {
    const styles = [...document.querySelectorAll('.view-line span')].map((span) => getComputedStyle(span, '::after'));
    const { content = '', color } = styles.find((style) => style.content.length > 8) ?? {};
    return {
      content,
      color,
      background: getComputedStyle(document.querySelector('.monaco-editor-background')).backgroundColor,
    };
  });

test('no verdict is drawn inside a line that is being typed', async () => {
  const { page, line, lens } = await open({ 'robots.txt': 'User-agent: *\nAllow: /\n' });
  await lens('Covers').waitFor();
  await line('User-agent').click();
  await page.keyboard.press('Control+End');
  await page.evaluate(() => {
    const places = (window.verdictPlaces = new Set());
    const note = () => {
      for (const span of document.querySelectorAll('.view-line span span'))
        if (getComputedStyle(span, '::after').content.length > 8)
          places.add(span.nextSibling?.textContent ? 'inside' : 'at the end');
    };
    new MutationObserver(note).observe(document.querySelector('.view-lines'), { childList: true, subtree: true });
  });
  await page.keyboard.type(`Sitemap: https://docs.example/${'long/'.repeat(12)}sitemap.xml`, { delay: 10 });
  await expect.poll(async () => (await endOfLine(page)).content, { timeout: 20_000 }).toContain('allowed');
  expect(await page.evaluate(() => [...window.verdictPlaces])).toEqual(['at the end']);
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await endOfLine(page)).content, { timeout: 20_000 }).toBe('');
});

test('no text moves while the cursor walks the file', async () => {
  const { page, line, lens } = await open({ 'robots.txt': robots });
  await lens(/Blocked: \/cart\/2/).waitFor();
  await line('See').click({ position: { x: 130, y: 8 } });
  await lens(/Blocked: \/cart\/1/).waitFor();
  const { y } = await line('The end').boundingBox();

  const verdicts = {
    1: /blocked for CCBot \(line 5\)/,
    4: /\/cart\/help/,
    9: /^"✗ blocked for GPTBot \(line 9\)/,
    10: /^$/,
  };
  for (let step = 0; step < 11; step++) {
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('End');
    if (verdicts[step]) await expect.poll(async () => (await endOfLine(page)).content).toMatch(verdicts[step]);
    // Lenses are drawn about half a second late.
    await page.waitForTimeout(1_200);
    expect((await line('The end').boundingBox()).y).toBe(y);
    if (verdicts[step]) expect((await endOfLine(page)).content).toMatch(verdicts[step]);
  }
});

const channels = (colour) => colour.match(/[\d.]+/g).map(Number);

function contrast(one, other) {
  const luminance = (rgb) => {
    const [red, green, blue] = rgb.map((value) =>
      value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  return Math.max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

test('the verdict and its rule can be seen in the four default themes', async () => {
  const { page, line, lens, command } = await open({ 'robots.txt': robots });
  // The editor takes the focus when it opens, which would close the list of themes.
  await lens('Covers').waitFor();
  const themes = {
    'Light Modern': 'vs',
    'Dark Modern': 'vs-dark',
    'Dark High Contrast': 'hc-black',
    'Light High Contrast': 'hc-light',
  };
  for (const [theme, kind] of Object.entries(themes)) {
    await command('Preferences: Color Theme');
    await page.getByPlaceholder('Select Color Theme').fill(theme);
    await page.locator('.quick-input-list .monaco-list-row', { hasText: theme }).first().click();
    await page.locator(`.monaco-workbench.${kind}`).waitFor();
    for (const [rule, verdict] of [
      ['Allow: /cart/help', 'allowed'],
      ['Disallow: /cart/', 'blocked'],
    ]) {
      await line(rule).click({ position: { x: 20, y: 8 } });
      await expect.poll(async () => (await endOfLine(page)).content, { timeout: 30_000 }).toContain(verdict);
      const { color, background } = await endOfLine(page);
      const mark = await page
        .locator('.view-overlays [class*=TextEditorDecorationType]')
        .evaluate((element) => ['backgroundColor', 'borderTopColor'].map((name) => getComputedStyle(element)[name]));
      const [tint, border] = mark.map(channels);
      const behind = channels(background).map((value, at) => value + (tint[at] - value) * (tint[3] ?? 1));
      expect(contrast(channels(color), behind), theme).toBeGreaterThan(4.5);
      expect(contrast(border, channels(background)), theme).toBeGreaterThan(3);
    }
  }
});

test("a URL is answered in place by its own site's file, the worst first, and can be allowed from there", async () => {
  const { page, line, lens, openFile, command, webview } = await open({
    'blog/public/sitemap.xml': `<urlset>\n<url><loc>\n  https://blog.test/list?a=1&amp;sort=2\n</loc></url>\n<url><loc>\n  https://shop.test/cart/1\n</loc></url>\n</urlset>`,
    'blog/public/robots.txt': `User-agent: *\nDisallow: /*&sort=\n# https://shop.test/cart/2\n# a /x\nSitemap: https://shop.test/cart/${'long/'.repeat(20)}map.xml\n\nUser-agent: GPTBot\nDisallow: /\n`,
    'blog/robots-lens.json': '{"site":"https://blog.test"}',
    'shop/public/robots.txt': 'User-agent: *\nDisallow: /cart/\n\nUser-agent: Googlebot\nAllow: /\n',
    'shop/public/CNAME': 'shop.test',
  });
  const row = (hasText) => page.locator('.quick-input-list .monaco-list-row', { hasText }).first();
  const verdict = () => expect.poll(async () => (await endOfLine(page)).content, { timeout: 20_000 });
  const clickOn = (text, x = 80) => line(text).click({ position: { x, y: 8 } });
  const byShop = 'Blocked for 3 of 4 in shop/public/robots.txt';
  await narrow(page);
  await lens('Test a URL against blog/public/robots.txt').waitFor();
  for (const time of [1, 2]) {
    await clickOn('blog.test');
    await lens('Blocked: /list?a=1&sort=2').waitFor();
    await clickOn('shop.test');
    await lens(`${byShop}: /cart/1`).waitFor();
    await verdict().toContain('✗ blocked for bingbot, GPTBot and * (line 2) in shop/public/robots.txt · ✓ allowed');
    await screenshot(page, `other-site-sitemap-${time}`);
  }
  await command('Test against robots.txt');
  await page.locator('.quick-input-title', { hasText: 'shop/public/robots.txt' }).waitFor();
  await row('bingbot: blocked').waitFor();
  await page.keyboard.press('Escape');

  await openFile('blog/public/robots.txt');
  await lens(`${byShop}: /cart/2`).waitFor();
  await clickOn('# a /x', 42);
  await verdict().toMatch(/^"✗ blocked for GPTBot/);
  await lens('Blocked for GPTBot: /x').waitFor();
  await screenshot(page, 'worst-first');
  await clickOn('Sitemap', 1);
  await lens(`${byShop}: /cart/long`).waitFor();
  expect(await page.locator('.codelens-decoration a').first().innerText()).toContain(byShop);
  await command('Open URL tester');
  await webview().locator('#file', { hasText: 'blog' }).waitFor();
  await clickOn('Sitemap', 1);
  await lens(`${byShop}: /cart/long`).waitFor();
  await screenshot(page, 'long-line-column-1');
  await page.keyboard.press('End');
  await page.locator('.statusbar-item', { hasText: 'Blocked for 3 of 4' }).waitFor();
  await screenshot(page, 'long-line-end');

  await openFile('blog/public/sitemap.xml');
  await clickOn('shop.test');
  await lens(`${byShop}: /cart/1`).waitFor();
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget .monaco-list-row.focused', { hasText: /Allow this URL.* in shop/ }).waitFor();
  await screenshot(page, 'other-site-action');
  await page.keyboard.press('Enter');
  await row('Allow only /cart/1').click();
  await line('Allow: /cart/1').waitFor();
  await page.locator('.monaco-editor[data-uri$="/shop/public/robots.txt"]').waitFor();
});
