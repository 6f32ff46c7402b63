import { describe, expect, test } from 'vitest';
import { Catalogue } from '../../../server/src/crawlers/catalogue';
import { completionsAt } from '../../../server/src/features/editing/completion';
import { hoverAt } from '../../../server/src/features/editing/hover';
import { foldsOf, linksOf, mentionsAt, outlineOf } from '../../../server/src/features/editing/structure';
import { Model } from '../../../server/src/matching/model';
import { withoutIcons, withoutLinks } from '../../../server/src/protocol/names';
import { markdown, plainText } from '../../../server/src/support/markup';
import { atCursor, noPause, parse } from '../../support/fixtures';

const hover = (fixture, markup = plainText) => hoverAt(...atCursor(fixture), markup, noPause);
const items = (fixture) => completionsAt(...atCursor(fixture), plainText).items;
const labels = (fixture) => items(fixture).map(({ label }) => label);

describe('hover', () => {
  test('on an agent: what the line does, then who it is', async () => {
    const text = await hover('User-agent: Goo$0glebot\nDisallow: /a\nUser-agent: Applebot\nUser-agent: *\nDisallow:\n');
    expect(text).toMatch(
      /^Googlebot follows this group, and not the \* group on line 3\. It also covers Googlebot-Image/,
    );
    expect(text).toMatch(/\nGooglebot · Google · Search.*\n\nIf you block it: Google cannot read/);
    expect(text).not.toContain('Applebot');
  });

  test('on *: whom it does not cover, and why', async () => {
    const text = await hover('User-agent: $0*\nDisallow: /a\nUser-agent: msnbot\nDisallow:\n');
    expect(text).toMatch(/msnbot: named in another group\n- bingbot: following .*\n- AdsBot-Google.*must be named/);
    expect(text).not.toContain('__usage');
  });

  test('a second * does not claim the crawler that is named beside the first', async () => {
    const file = 'User-agent: $1*\nUser-agent: Googlebot\nDisallow: /tmp/\n\nUser-agent: $2*\nDisallow: /cart/\n';
    const at = (mark) => hover(file.replace(mark, () => '$0').replace(/\$[12]/, ''));
    expect(await at('$2')).toMatch(
      /does not cover \d+ crawlers\n- Googlebot: named in another group\n- Googlebot-Image/,
    );
    expect(await at('$1')).toContain('It also covers Googlebot, by name.');
    expect(await at('$1')).not.toContain('- Googlebot');
  });

  test('on a rule: what it does and for whom, what overrides it, and examples', async () => {
    expect(await hover('User-agent: GPTBot\nDisallow: /do$0cs/*.pdf$\nAllow: /docs/public/\n')).toMatchInlineSnapshot(`
      "Blocks URLs that start with /docs/ and then end with .pdf, for GPTBot.

      Overridden by
      - Allow: /docs/public/ (line 3) on /docs/public/page.pdf

      Matches /docs/page.pdf, but not /docs/page.pdf?x=1 or /other/docs/page.pdf."
    `);
  });

  test('an override is found for any agent of the group', async () =>
    expect(
      await hover('User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /$0a\n\nUser-agent: CCBot\nAllow: /a/b\n'),
    ).toContain('- Allow: /a/b (line 6) on /a/b, for CCBot'));

  test.each([
    ['User-agent: *\nDisallow:$0', 'Blocks nothing'],
    ['User-agent: *\nDisallow: /bo$0ok', 'Matches /book and /book-more'],
    ['Disallow: /$0a', 'no crawler follows it'],
    ['User-agent: Googlebot\nCrawl-$0delay: 10', 'at most 8,640 pages a day. Googlebot will not comply'],
    ['User-agent: bingbot\nCrawl-$0delay: 604800', 'at most 1 page a day'],
    ['Site$0map: https://a.test/s.xml', 'Honoured by: Google'],
    ['Content-Signal: ai-$0train=no', 'AI training: no'],
    ['# /$0a\nUser-agent: *\nDisallow: /a', 'Blocked for Googlebot, bingbot, GPTBot and * (line 3, Disallow: /a)'],
    ['User-agent: *\nDis$0allow: /a', 'serve noindex'],
  ])('%j says %j', async (fixture, said) => expect(await hover(fixture)).toContain(said));

  test("users' text stays text", async () => {
    expect(await hover('User-agent: *\nDisallow: /$0`[a](b)`', markdown)).toContain('`` /`[a](b)` ``');
    expect(await hover('User-agent: [a](command:b)\nDisallow: /$0a', markdown)).toContain('\\[a\\](command:b)');
    expect([withoutIcons('/$(zap)/$(a b)'), withoutLinks('[a](command:b)')]).toEqual([
      '/\\$(zap)/$(a b)',
      '[a] (command:b)',
    ]);
  });
});

describe('completion', () => {
  test('of fields, and of whole files while there is no group', () => {
    expect(labels('User-agent: *\ndis$0')).toEqual(['Disallow']);
    expect(labels('$0')).toEqual(expect.arrayContaining(['User-agent', 'allow all', 'staging', 'block a folder']));
    expect(labels('User-agent: *\n$0')).not.toContain('staging');
  });

  test("of agents: AI crawlers near the top, an operator's tokens by its name", () => {
    expect(labels('User-agent: $0').slice(0, 6)).toEqual([
      '*',
      'Googlebot',
      'bingbot',
      'GPTBot',
      'ClaudeBot',
      'Google-Extended',
    ]);
    expect(labels('User-agent: openai$0').slice(0, 3)).toEqual(['GPTBot', 'OAI-SearchBot', 'ChatGPT-User']);
    expect(labels('User-agent: ClaudeBot\nUser-agent: claude$0').slice(0, 2)).toEqual([
      'Claude-SearchBot',
      'Claude-User',
    ]);
    expect(
      items('User-agent: claude$0')
        .filter(({ isRetired }) => isRetired)
        .map(({ label }) => label),
    ).toEqual(['anthropic-ai', 'Claude-Web']);
    expect(items('User-agent:$0')[3]).toMatchObject({
      text: ' GPTBot',
      detail: 'OpenAI · AI training',
      documentation: expect.stringMatching(/Source.*If you block it/s),
    });
  });

  test('every token of the catalogue ranks first when it is typed in full', () => {
    const tokens = Catalogue.builtIn.profiles.map(({ token }) => token);
    expect(tokens.map((token) => labels(`User-agent: ${token}$0`)[0])).toEqual(tokens);
    expect(labels('User-agent: OMGILIBOT$0')[0]).toBe('omgilibot');
    expect(labels('User-agent: GPTBot\nUser-agent: GPTBot$0')[0]).toBe('GPTBot');
  });

  test.each([
    ['User-agent: GPT$0Bot # note', 'User-agent: GPTBot # note'],
    ['Dis$0allow: /a', 'Disallow: /a'],
    ['Dis$0 /a', 'Disallow: /a'],
    ['# expect: GPT$0Bot allowed /', '# expect: GPTBot allowed /'],
    ['Content-Signal: ai-t$0rain=no, search=no', 'Content-Signal: ai-train=yes, search=no'],
  ])('taking the first item in %j gives %j', (fixture, expected) => {
    const { start, end, items } = completionsAt(...atCursor(fixture), plainText);
    const line = fixture.replace('$0', '');
    expect(line.slice(0, start) + (items[0].text ?? items[0].label) + line.slice(end)).toBe(expected);
  });

  test('of a rule: what is typed comes first, so Enter changes nothing', () => {
    const used = 'User-agent: *\nDisallow: /admin/\n';
    expect(items(`${used}Disallow: $0`).map(({ label, text = label }) => text)).toEqual(['', '/', '/admin/']);
    expect(labels(`${used}Allow: /a$0`)).toEqual(['/a', '/admin/']);
  });

  test.each([
    ['Content-Signal: search=yes, ai-t$0', ['ai-train=yes', 'ai-train=no']],
    ['Content-Usage: t$0', ['train-ai=y', 'train-ai=n']],
    ['Sitemap: https://a.test/sitemap.xml\nSitemap: https://a$0', ['https://a.test/sitemap_index.xml']],
    ['# ex$0', ['expect:']],
    ['# expect: GPTB$0', ['GPTBot']],
    ['# expect: GPTBot $0', ['allowed', 'blocked']],
    ['# expect: GPTBot blocked /$0\nDisallow: /a\nDisallow: /*b', ['/', '/a']],
    ['# robots-lens: ignore shad$0', ['shadowed-group']],
    ['# some prose $0', []],
  ])('%j offers %j', (fixture, expected) => expect(labels(fixture)).toEqual(expected));
});

test('outline, folds, links and mentions', () => {
  const { document } = parse(
    '# One\n# https://a.test/b.\nUser-agent: a\nUser-agent: b\nDisallow: /\n\nUser-agent: A\nAllow: /x\nSitemap: https://a.test/s.xml\n',
  );
  expect(outlineOf(document).map(({ name, children }) => [name, children.length])).toEqual([
    ['a and b', 1],
    ['A', 1],
    ['Sitemap: https://a.test/s.xml', 0],
  ]);
  expect(foldsOf(document).map(({ startLine, endLine }) => [startLine, endLine])).toEqual([
    [2, 4],
    [6, 7],
    [0, 1],
  ]);
  expect(linksOf(document).map(({ target }) => target)).toEqual(['https://a.test/b', 'https://a.test/s.xml']);
  expect(mentionsAt(Model.parse(document.text), { line: 2, character: 12 }).map(({ start }) => start.line)).toEqual([
    2, 6,
  ]);
});
