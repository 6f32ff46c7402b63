import { expect, test } from 'vitest';
import { hoverAt } from '../../server/src/features/editing/hover';
import { lensesOf } from '../../server/src/features/editing/lenses';
import { plainText } from '../../server/src/support/markup';
import { runChecks } from '../../server/src/checks/run';
import { atCursor, checkFix, fileFrom, noPause, parse } from '../support/fixtures';

const star = 'User-agent: *\nDisallow: /cart/\n\n';
const closed = (...names) => `${star}${names.map((name) => `User-agent: ${name}\n`).join('')}Disallow: /\n`;
const found = (text, wanted = 'misspelled-agent') => runChecks(parse(text)).filter(({ code }) => code === wanted);

test.each([
  ['openai', ['GPTBot', 'OAI-SearchBot', 'ChatGPT-User']],
  ['ChatGPT', ['GPTBot', 'OAI-SearchBot', 'ChatGPT-User']],
  ['anthropic', ['ClaudeBot', 'Claude-SearchBot', 'Claude-User']],
  ['claude', ['ClaudeBot', 'Claude-SearchBot', 'Claude-User']],
  ['google', ['Googlebot']],
  ['bing', ['bingbot']],
  ['Gemini', ['Google-Extended']],
])('%s in a User-agent line gets a warning, and its fix writes %j', (name, tokens) => {
  expect(found(closed(name))).toMatchObject([{ severity: 'warning', message: expect.stringContaining(tokens[0]) }]);
  checkFix(closed(name), `the site is closed to ${tokens[0]}`, closed(...tokens));
});

test.each([
  [closed('openai', 'GPTBot', 'OAI-SearchBot', 'ChatGPT-User'), []],
  [`${star}User-agent: google\nDisallow: /cart/\n`, []],
  [closed('Yandex', 'Diffbot', 'Mozilla', 'Code'), []],
  [closed('openai', 'GPTBot'), ['hint']],
  [closed('ai-training', 'AI', 'ai-search'), ['warning', 'warning', 'warning']],
])('%j gets %j', (text, severities) => expect(found(text).map(({ severity }) => severity)).toEqual(severities));

test('no hover or lens says that a company follows its line', async () => {
  const hover = await hoverAt(...atCursor(closed('open$0ai')), plainText, noPause);
  expect(hover).toMatch(/^No crawler is known to follow this line\..*GPTBot/);
  expect(lensesOf(fileFrom(closed('openai'))).map(({ title }) => title)).toContain('Covers no crawler');
});

test("a group's lens and its hover count the same crawlers", async () => {
  const text = closed('Googlebot', 'GPTBot');
  const hover = await hoverAt(...atCursor(text.replace('*', '$0*')), plainText, noPause);
  const [, amount] = /does not cover (\d+) crawlers/.exec(hover);
  const listed = [...hover.matchAll(/^- (.*?)(?: and (\d+) more)?:/gm)];
  expect(listed.reduce((sum, [, names, more = 0]) => sum + names.split(/, | and /).length + Number(more), 0)).toBe(
    Number(amount),
  );
  expect(lensesOf(fileFrom(text))[0].title).toBe(`Covers all but ${amount} crawlers`);
});

test.each([
  ['ai-search allowed /', /^Expectation failed: \/ is blocked for PerplexityBot by "Disallow: \/" on line 6\.$/],
  ['search blocked /', /^Expectation failed: \/ is allowed for Googlebot and bingbot because no rule/],
  ['Perplexity blocked /', /^Cannot tell .* is a company, not a crawler\. Did you mean PerplexityBot/],
  ['search blocked /cart/', undefined],
])('# expect: %s', (claim, message) => {
  const messages = found(`# expect: ${claim}\n${closed('PerplexityBot')}`, 'failed-expectation').map(
    (each) => each.message,
  );
  expect(messages).toEqual(message ? [expect.stringMatching(message)] : []);
});
