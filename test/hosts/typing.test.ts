import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { vsix } from '../editor/programs';
import { folderWith } from '../support/command';
import { openWorkbench } from './workbench';

const start = 'User-agent: *\nDisallow: /cart/\nDisallow: /searching/\nSitemap: https://a.test/a.xml\n';

/** Each leaves a list of suggestions open. */
const lines = [
  'User-agent: Bingbot',
  'Disallow: /search',
  'User-agent: omgilibot',
  'User-agent: bedrockbot',
  'Disallow: ',
  'Allow: /',
  '# expect: Googlebot allowed /',
  'Sitemap: https://a.test/sitemap',
  'User-agent: GPT',
];

async function open(file, text) {
  const folder = folderWith({ [file]: text });
  const workbench = await openWorkbench(folder, { file, extensions: [vsix] });
  onTestFinished(workbench.close);
  const { page, lens, line } = workbench;
  await page.setViewportSize({ width: 800, height: 700 });
  await lens('Covers').waitFor();
  await line('/cart/').click();
  await page.keyboard.press('Control+End');
  return {
    page,
    keyboard: page.keyboard,
    async suggests(text = '') {
      await page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: text }).waitFor();
      await page.waitForTimeout(400);
    },
    async saves(expected) {
      await page.keyboard.press('Control+s');
      await expect.poll(() => readFileSync(join(folder, file), 'utf8'), { timeout: 20_000 }).toBe(expected);
    },
  };
}

test.each(['robots.txt', 'robots.txt.liquid'])('in %s, Enter takes only a suggestion that was chosen', async (file) => {
  const { keyboard, suggests, saves } = await open(file, start);
  for (const line of lines) {
    await keyboard.type(line, { delay: 30 });
    await suggests();
    await keyboard.press('Enter');
  }
  const typed = `${start}${lines.join('\n')}\n`;
  await saves(typed);

  await keyboard.type('User-agent: openai', { delay: 30 });
  await suggests('GPTBot');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await keyboard.press('Enter');
  // The choice held for that list alone.
  await keyboard.type('User-agent: Claude', { delay: 30 });
  await suggests('ClaudeBot');
  await keyboard.press('Enter');
  await keyboard.type('User-agent: CCB', { delay: 30 });
  await suggests('CCBot');
  await keyboard.press('Tab');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Control+Space']) await keyboard.press(key, { delay: 200 });
  await suggests('CCBot');
  await keyboard.press('Enter');
  let expected = `${typed}User-agent: OAI-SearchBot\nUser-agent: Claude\nUser-agent: CCBot`;
  await saves(expected);

  // Each has what is typed before Ctrl+Space, whether its list is dismissed, what is typed after, and the line that Enter leaves.
  const asked = [
    ['User-agent: Amazonb', false, '', 'User-agent: Amazonbot'],
    ['User-agent: ', true, 'GPTB', 'User-agent: GPTBot'],
    ['User-agent: ', false, 'Bytesp', 'User-agent: Bytespider'],
    ['User-agent: PerplexityB', true, '', 'User-agent: PerplexityBot'],
    // The list that was asked for has ended, and this is another.
    ['', false, 'Disallow: /search', 'Disallow: /search\n'],
  ];
  for (const [before, isDismissed, after, result] of asked) {
    await keyboard.press('Enter');
    await keyboard.type(before, { delay: 30 });
    if (before) await suggests();
    if (isDismissed) await keyboard.press('Escape');
    await keyboard.press('Control+Space');
    await suggests();
    await keyboard.type(after, { delay: 60 });
    await suggests(/^User-agent: (.*)/.exec(result)?.[1]);
    await keyboard.press('Enter');
    await saves((expected += `\n${result}`));
  }
  await keyboard.type('User-agent: C', { delay: 30 });
  await keyboard.press('Control+Space');
  await suggests();
  await keyboard.press('Escape');
  await keyboard.press('Backspace');
  await keyboard.type('Claude', { delay: 60 });
  await suggests('ClaudeBot');
  await keyboard.press('Enter');
  await saves(`${expected}User-agent: Claude\n`);
});
