import { expect, test } from 'vitest';
import { parse } from '../../server/src/library';
import { folderWith, run } from '../support/command';

const text = 'User-agent: *\nDisallow: /cart/\n  Disalow: /a\n';

test('results have the form of the command’s JSON', async () => {
  const next = 'User-agent: *\nCrawl-delay: 2\nDisallow: /b\n';
  const cwd = folderWith({ 'robots.txt': text, 'next.txt': next });
  const json = async (...args) => JSON.parse((await run([...args, '--format', 'json'], { cwd })).out);
  const robots = parse(text);
  expect(robots.test('/cart/1', 'gptbot')).toEqual({ url: '/cart/1', agent: 'GPTBot', allowed: false, line: 2 });
  expect([robots.test('/a', 'Googlebot')]).toEqual(
    (await json('test', 'robots.txt', '/a', '--agent', 'Googlebot')).results,
  );
  expect(robots.check()).toMatchObject([{ code: 'misspelled-field', line: 3, column: 3, endColumn: 10 }]);
  expect(robots.check()).toEqual((await json('check', 'robots.txt')).files[0].diagnostics);
  expect(robots.diff(parse(next))).toEqual(await json('diff', 'robots.txt', 'next.txt'));
});

test('asking twice gives the same line', () => {
  const robots = parse(text);
  expect([1, 2].map(() => robots.test(new URL('https://a.test/cart/1'), '*').line)).toEqual([2, 2]);
});

test.each([
  [text, '/a', 'Googelbot', undefined, 'Did you mean Googlebot?'],
  [text, 'cart/1', '*', undefined, 'neither a path'],
  [text, 'https://b.test/', '*', { site: 'https://a.test' }, 'Not governed'],
  ['User-agent: *\nDisallow: {{ path }}\n', '/a', '*', undefined, 'Cannot tell, because line 2'],
])('what cannot be told is null with the reason: %#', (source, url, agent, options, reason) => {
  expect(parse(source, options).test(url, agent)).toMatchObject({
    allowed: null,
    error: expect.stringContaining(reason),
  });
});

test('only the path inside the project makes a closed site a staging one', () => {
  const codes = (path) =>
    parse('User-agent: *\nDisallow: /\n', { path })
      .check()
      .map(({ code }) => code);
  expect([codes('config/staging/robots.txt'), codes('/home/dev/shop/robots.txt')]).toEqual([[], ['blocks-everything']]);
});

test('a purpose has a verdict only if all its crawlers have the same', () => {
  const robots = parse('User-agent: *\nDisallow: /cart/\n\nUser-agent: bingbot\nDisallow: /\n');
  expect(robots.test('/cart/', 'search')).toMatchObject({ agent: 'search', allowed: false, line: null });
  expect(robots.test('/cart/', 'ai-agent').crawlers).toContainEqual(
    expect.objectContaining({ allowed: false, line: 2 }),
  );
  expect(robots.test('/', 'search')).toMatchObject({
    allowed: null,
    error: expect.stringContaining('allowed for Googlebot; blocked for bingbot'),
  });
  expect(robots.test('/', 'OpenAI')).toMatchObject({ allowed: null, error: expect.stringContaining('GPTBot') });
});

test.each([
  "export default function robots() {\n  return { rules: { userAgent: '*', disallow: '/' } };\n}\n",
  'module.exports = { generateRobotsTxt: true, siteUrl: `${process.env.URL}` };\n',
  'export const GET = () => new Response(`\nUser-agent: *\nDisallow: /a\nSitemap: ${site}/s.xml\n`);\n',
])('the code of a generator gets no verdict: %j', (code) => {
  expect(parse(code).test('/', 'Googlebot')).toMatchObject({
    allowed: null,
    error: expect.stringContaining('source code'),
  });
});

test('a verdict on a web page comes with a caveat', () => {
  expect(parse('<!doctype html><title>Shop</title>').test('/', '*').notes).toEqual([
    expect.stringContaining('not a robots.txt'),
  ]);
});

test('a wrong call throws', () => {
  expect(() => parse(Buffer.from(text))).toThrow('as a string');
  expect(() => parse('public/robots.txt')).toThrow('not its path');
  expect(() => parse(text).test('/')).toThrow('the name of a crawler');
  expect(() => parse(text).diff(text)).toThrow('what parse returns');
  expect(() => parse(text, { check: {} })).toThrow('Did you mean "checks"?');
});
