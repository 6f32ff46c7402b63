import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { messageOf } from '../../server/src/checks/check';
import { runChecks } from '../../server/src/checks/run';
import { completionsAt } from '../../server/src/features/editing/completion';
import { hoverAt } from '../../server/src/features/editing/hover';
import { plainText } from '../../server/src/support/markup';
import { atCursor, checkFix, noPause, parse } from '../support/fixtures';
import { siteFactsOf, sitemapOf } from '../support/memory-host';

async function findings(rules, files, options?) {
  const model = parse(`User-agent: *\n${rules}\n`);
  const problems = runChecks(model, { siteFacts: await siteFactsOf(model, files, options) });
  return problems.map((each) => `${each.code}: ${messageOf(each)}`);
}

const only = (pattern) => [expect.stringMatching(pattern)];

describe('sitemaps', () => {
  const listed = (name) => `Disallow: /a\nSitemap: https://shop.test/${name}`;
  const blocked = only(
    /^blocked-sitemap-url: The sitemap lists \/a\/1\?x&y and 1 more, which this rule blocks for Googlebot and bingbot/,
  );
  const xml = sitemapOf('/ok', '/a/1?x&amp;y', '/a/2');

  test.each([
    ['XML', 's.xml', { 's.xml': xml }],
    ['XML with a bare ampersand and a byte-order mark', 's.xml', { 's.xml': `\uFEFF${xml.replace('&amp;', '&')}` }],
    ['gzip', 's.xml.gz', { 's.xml.gz': gzipSync(xml) }],
    ['text', 's.txt', { 's.txt': 'https://shop.test/a/1?x&y\r\n\r\nhttps://shop.test/a/2' }],
    [
      'RSS',
      's.xml',
      {
        's.xml': `<rss xmlns:x="x"><channel><link>https://shop.test/a/home</link><item><title>{{ a }}</title><link/></item>
          <item><link>https://shop.test/a/1?x&amp;y</link><x:link>https://shop.test/a/x</x:link></item>
          <item><link><![CDATA[ https://shop.test/a/2 ]]></link><enclosure url="https://shop.test/a.mp3"/></item></channel></rss>`,
      },
    ],
    [
      'Atom',
      's.xml',
      {
        's.xml': `<feed xml:base="https://shop.test/"><link href="https://shop.test/a/home"/>
          <entry><link href="https://shop.test/a/1?x&amp;y"/><link rel="edit" href="https://shop.test/a/edit"/></entry>
          <entry xml:base="a/"><link rel="alternate" href="2"/><source><link href="/a/source"/></source></entry></feed>`,
      },
    ],
    [
      'an index that lists itself',
      'i.xml',
      {
        'i.xml': `<sitemapindex>${['i.xml', 'm/s.xml'].map((name) => `<sitemap><loc><![CDATA[ https://shop.test/${name} ]]></loc></sitemap>`).join('')}</sitemapindex>`,
        'm/s.xml': xml,
      },
    ],
  ])('%s is read', async (_kind, name, files) => expect(await findings(listed(name), files)).toEqual(blocked));

  test("images and other hosts' URLs are not the site's pages", async () => {
    const other =
      '<urlset><url><loc>https://blog.test/a</loc><image:image><image:loc>https://shop.test/a.png</image:loc></image:image></url></urlset>';
    expect(await findings(listed('s.xml'), { 's.xml': other })).toEqual([]);
  });

  test('a broken one gets one finding, and what it holds is still checked', async () => {
    expect(await findings(listed('s.xml'), { 's.xml': xml.slice(0, -12) })).toEqual([
      ...blocked,
      ...only(/^unreadable-sitemap: .*ends too early/),
    ]);
  });

  test.each([
    ['s.xml.gz', () => 'not gzip', 'not valid gzip'],
    ['s.xml.gz', () => gzipSync(Buffer.alloc(60 * 2 ** 20, ' ')), 'unpacks to more than 50 MiB'],
    ['s.xml', () => '<html></html>', 'not a sitemap'],
    ['s.xml', () => '', 'it is empty'],
    ['s.txt', () => 'https://shop.test/b\n'.repeat(50_001), 'more than 50,000 URLs'],
  ])('%s is refused: %#', async (name, content, reason) => {
    expect(await findings(listed(name), { [name]: content() })).toEqual(only(reason));
  });

  test('a template of one, or none at all, says nothing', async () => {
    expect(await findings(listed('s.xml'), { 's.xml': '---\n---\n<urlset>{% for p in pages %}' })).toEqual([]);
    expect(await findings(listed('s.xml'), {})).toEqual([]);
  });
});

describe('pages', () => {
  const site = {
    'index.html':
      '<link rel="stylesheet" href="theme/a.css"><script src="//cdn.test/theme/b.js"></script><!-- <script src="/old/c.js"></script> -->',
    'Private/index.html': '<META NAME=robots CONTENT="noindex, follow"><script src="own.js"></script>',
    'node_modules/x/index.html': '<meta name="robots" content="noindex">',
  };

  test.each([
    ['Disallow: /theme/', only(/^blocks-page-resources: Googlebot may fetch \/ but not \/theme\/a.css,/)],
    ['Disallow: /Private/', only(/^blocked-noindex-page: Googlebot may not fetch \/Private\/,/)],
    ['Disallow: /private/', only(/^path-case-mismatch: .*\/Private\//)],
    ['Disallow: /old/\nDisallow: /node_modules/\nDisallow: /missing/', []],
  ])('%j', async (rules, expected) => expect(await findings(rules, site)).toEqual(expected));

  test("the case fix takes the site's spelling", async () => {
    const before = 'User-agent: *\nDisallow: /private/*.HTML$\n';
    checkFix(before, 'letter case', 'User-agent: *\nDisallow: /Private/*.html$\n', {
      siteFacts: await siteFactsOf(parse(before), site),
    });
  });

  test('a folder of source gives no guesses, but its stated build folder does', async () => {
    const built = Object.fromEntries(Object.entries(site).map(([path, content]) => [`out/${path}`, content]));
    const project = { ...site, ...built, 'package.json': '{}' };
    expect(await findings('Disallow: /private/', project)).toEqual([]);
    expect(await findings('Disallow: /private/', project, { root: 'out/' })).toEqual(only('path-case-mismatch'));
  });

  test('paths are completed a folder at a time, and hover counts sitemap URLs', async () => {
    const fixture = 'User-agent: *\nDisallow: /P$0\nAllow: /Press\n';
    const siteFacts = await siteFactsOf(parse(fixture), {
      ...site,
      'sitemap.xml': sitemapOf('/Plans', '/Press', '/b'),
    });
    expect(completionsAt(...atCursor(fixture, siteFacts), plainText).items.map(({ label }) => label)).toEqual([
      '/P',
      '/Press',
      '/Private/',
      '/Plans',
    ]);
    expect(await hoverAt(...atCursor(fixture, siteFacts), plainText, noPause)).toContain(
      'It decides 1 of the 3 sitemap URLs.',
    );
  });

  test('CNAME names the site', async () => {
    const siteFacts = await siteFactsOf(parse(''), { CNAME: 'shop.test\r\n' });
    checkFix('Sitemap: /s.xml', 'Change', 'Sitemap: https://shop.test/s.xml', { siteFacts });
  });
});

test.each([
  ['Robots.txt', {}, true],
  ['public/robot.txt', {}, true],
  ['static/blog/robots.txt', {}, true],
  ['site/blog/robots.txt', { root: 'site/' }, true],
  ['public/robots.txt', {}, false],
  ['src/robots.txt', { root: 'out/' }, false],
  ['dist/app/browser/robots.txt', {}, false],
  ['var/www/shop/robots.txt', {}, false],
  ['public/env/robots.prod.txt', {}, false],
])('%s with %j is misplaced: %s', async (path, options, isMisplaced) => {
  expect(await findings('Disallow:', { 'site/a.css': '', 'out/a.css': '' }, { path, ...options })).toEqual(
    isMisplaced ? only('^wrong-location') : [],
  );
});
