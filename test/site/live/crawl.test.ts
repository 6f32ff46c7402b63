import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { messageOf } from '../../../server/src/checks/check';
import { runChecks } from '../../../server/src/checks/run';
import { Model } from '../../../server/src/matching/model';
import { nodeHost } from '../../../server/src/node/host';
import { crawlSite } from '../../../server/src/site/live/crawl';
import { fetchLive } from '../../../server/src/site/live/live-file';
import { answer, brokenSite, page, redirect, siteWith, urlset } from './servers';

async function crawl({ origin }, options = {}) {
  const live = await fetchLive(nodeHost, origin);
  const model = Model.parse(live.text, { isServed: true });
  const { siteFacts, ...result } = await crawlSite(
    nodeHost,
    model,
    { ...live, statedSite: origin },
    options,
    () => undefined,
  );
  return { ...result, said: runChecks(model, { siteFacts }).map((each) => `${each.code}: ${messageOf(each)}`) };
}

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
const robots = (lines) => answer(200, `User-agent: *\n${lines}\n`);
const listing = (origin) => robots(`Disallow: /a\nSitemap: ${origin}/sitemap.xml`);
const noindex = '<meta name=robots content=noindex>';
const pathsAsked = ({ asked }) =>
  asked
    .slice(1)
    .map((request) => request.slice('GET '.length))
    .sort();
const index = (...urls) =>
  answer(200, `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`);

test('a missing sitemap, blocked CSS and blocked noindex pages are found', async () => {
  const { said, failures, summary } = await crawl(await brokenSite());
  expect(said).toEqual(
    matching(
      '^blocks-page-resources: .*/theme/a.css',
      '^blocked-sitemap-url: .*/thanks',
      '^blocked-noindex-page: .*/thanks/.*X-Robots-Tag',
      '^wrong-sitemap: /sitemap.xml answers 404.*has /wp-sitemap.xml',
    ),
  );
  expect([failures, summary]).toEqual([[], expect.stringContaining('the home page and 1 blocked page')]);
});

test('a correct site gets no finding, and no blocked URL is asked for', async () => {
  const site = await siteWith((origin) => ({
    '/robots.txt': robots(
      `Disallow: /admin/\nDisallow: /logout\nDisallow: /cart\nDisallow: /news\nSitemap: ${origin}/i.xml`,
    ),
    '/i.xml': index(`${origin}/1.xml.gz`, `${origin}/2.xml.gz`),
    '/1.xml.gz': answer(200, gzipSync(urlset(`${origin}/1`))),
    '/2.xml.gz': answer(200, gzipSync(urlset(`${origin}/2`)), 'text/xml', { 'content-encoding': 'gzip' }),
    '/': page('<a href="/cart?add=1"></a><a href="/cart/clear"></a><link rel=stylesheet href=/a.css>', {
      'x-robots-tag': 'max-image-preview: none, bingbot: nofollow, noindex',
    }),
  }));
  expect(await crawl(site)).toMatchObject({
    said: [],
    failures: [],
    omissions: [],
    summary: expect.stringMatching('3 sitemaps with 2 URLs.*blocked URL only if a sitemap lists it'),
  });
  expect(pathsAsked(site)).toEqual(['/', '/1.xml.gz', '/2.xml.gz', '/i.xml']);
});

test.each([
  // the rules, with the site's Sitemap line or without; what it serves; what is asked for; what is withheld
  ['Disallow: /', false, () => ({}), [], '/sitemap.xml and /,'],
  ['Disallow: /$', true, () => ({}), ['/sitemap.xml'], '/,'],
  [
    'Disallow: /',
    true,
    (at) => ({ '/sitemap.xml': index(`${at}/m`), '/m': answer(200, urlset(`${at}/`)) }),
    ['/', '/m', '/sitemap.xml'],
  ],
  [
    'Disallow: /*index\nDisallow: /wp-',
    true,
    () => ({ '/sitemap.xml': answer(404) }),
    ['/', '/sitemap.xml'],
    '/sitemap_index.xml, /sitemap-index.xml and /wp-sitemap.xml,',
  ],
  ['Disallow: /reset', true, () => ({ '/': redirect('/reset') }), ['/', '/sitemap.xml'], '/reset,'],
  ['Disallow: /reset', true, () => ({ '/sitemap.xml': redirect('/reset') }), ['/', '/sitemap.xml'], '/reset,'],
  [
    'Disallow: /a',
    true,
    (at) => ({ '/sitemap.xml': answer(200, urlset(`${at}/a`)), '/a': redirect('/a/') }),
    ['/', '/a', '/sitemap.xml'],
    '/a/,',
  ],
  [
    'Disallow: /a',
    true,
    (at) => ({ '/sitemap.xml': answer(200, urlset(`${at}/a`)), '/a': redirect('/login') }),
    ['/', '/a', '/sitemap.xml'],
  ],
  [
    'Disallow: /a',
    true,
    () => ({ '/sitemap.xml': answer(200, urlset('https://other.test/a')) }),
    ['/', '/sitemap.xml'],
  ],
  ['Disallow: /\nUser-agent: Googlebot\nAllow: /', false, () => ({}), [], '/sitemap.xml and /,'],
  ['Allow: /\nUser-agent: Googlebot\nDisallow: /', false, () => ({}), [], '/sitemap.xml and /,'],
])(
  'a blocked URL is asked for only if the site lists it: %j, %#',
  async (rules, isListed, handlers, asked, withheld?) => {
    const site = await siteWith((origin) => ({
      '/robots.txt': robots(isListed ? `${rules}\nSitemap: ${origin}/sitemap.xml` : rules),
      '/sitemap.xml': answer(200, urlset()),
      other: page('<a href="/reset"></a>'),
      ...handlers(origin),
    }));
    const { omissions, failures } = await crawl(site);
    expect([pathsAsked(site), failures]).toEqual([asked, []]);
    expect(omissions).toEqual(withheld ? [expect.stringContaining(`did not ask for ${withheld}`)] : []);
  },
);

test.each([
  ['a tag', { '/': page(noindex) }, 'live home page says noindex in a robots tag'],
  ['a header', { '/': page('', { 'x-robots-tag': 'noindex' }) }, 'X-Robots-Tag'],
  ['a second header', { '/': page('', { 'x-robots-tag': ['bingbot: nofollow', 'noindex'] }) }, 'X-Robots-Tag'],
  ["another crawler's header", { '/': page('', { 'x-robots-tag': ['noarchive', 'bingbot: nofollow, noindex'] }) }],
  ['a language', { '/': redirect('/en/'), '/en/': page(noindex) }, 'home page, /en/, says'],
  ['a sign-in page', { '/': redirect('/login'), '/login': page(noindex) }],
])('noindex on the home page: %s', async (_name, handlers, message?) => {
  const site = await siteWith((origin) => ({
    '/robots.txt': listing(origin),
    '/sitemap.xml': answer(200, urlset()),
    ...handlers,
  }));
  expect((await crawl(site)).said).toEqual(message ? matching(`^noindex-home-page: .*${message}`) : []);
});

test('what could not be read is named in full', async () => {
  const parts = Array.from({ length: 12 }, (_, at) => `/${at}.xml`);
  const site = await siteWith((origin) => ({
    '/robots.txt': listing(origin),
    '/sitemap.xml': taking(31, index(...parts.map((part) => origin + part))),
    '/': page(),
  }));
  const [failure] = (await crawl(site)).failures;
  expect(failure.match(/\/\d+\.xml/g)).toEqual(parts);
});

test('a huge site gets 50 GET requests at most, two at a time, and its pages are still read', async () => {
  const many = (make) => Array.from({ length: 200 }, (_, at) => make(at));
  const site = await siteWith((origin) => ({
    '/robots.txt': redirect('/r'),
    '/r': listing(origin),
    '/sitemap.xml': index(...many((at) => `${origin}/map${at}`)),
    '/': page(),
    other: (request, response) => {
      const handler = request.url.startsWith('/map')
        ? answer(200, urlset(...many((at) => `${origin}/a${at}`), ...many((at) => `${origin}/a${at}/`)))
        : request.url.endsWith('/')
          ? page('<meta name=robots content=none>')
          : redirect(`${request.url}/`);
      setTimeout(handler, 10, request, response);
    },
  }));
  const made = [];
  const { said, omissions } = await crawl(site, { onRequest: (_path, number) => made.push(number) });
  expect([site.asked.length, made.at(-1), site.mostAtOnce()]).toEqual([50, 50, 2]);
  expect(site.asked.every((request) => request.startsWith('GET '))).toBe(true);
  expect([said, omissions]).toEqual([
    matching('^blocked-sitemap-url', '^blocked-noindex-page'),
    matching('not read 17\\d sitemaps .* last 18 of its 50', 'Of 400 blocked pages, only 10', 'limit of 50'),
  ]);
});

test('no sitemap, link, rule or redirect leads to another origin', async () => {
  const other = await siteWith(() => ({}));
  const host = other.origin.slice('http:'.length);
  const site = await siteWith((origin) => ({
    '/robots.txt': robots(
      `Disallow: /a\nDisallow: ${host}/x\nSitemap: ${origin}/i.xml\nSitemap: ${other.origin}/s.xml`,
    ),
    '/i.xml': index(`${other.origin}/1.xml`, `${origin}/2.xml`),
    '/2.xml': redirect(`${other.origin}/2.xml`),
    '/': page(`<a href="${other.origin}/a"></a><script src="${other.origin}/a.js"></script>`),
    '/a': redirect(`${other.origin}/a/`),
  }));
  const { omissions, said } = await crawl(site);
  expect([other.asked, omissions]).toEqual([[], matching('/2.xml redirects to .* not followed', 'were not read')]);
  expect(said.join()).not.toContain('blocks-page-resources');
  expect(site.asked.filter((request) => /[s1]\.xml/.test(request))).toEqual([]);
});

test("a development server is asked for the real site's sitemap", async () => {
  const site = await siteWith(() => ({
    '/robots.txt': listing('https://shop.test'),
    '/sitemap.xml': answer(200, urlset('https://shop.test/a/1')),
    '/': page(),
  }));
  expect((await crawl(site)).said).toEqual(matching('^blocked-sitemap-url'));
});

test("a development server's pages name the real site's images and sitemap", async () => {
  const site = await siteWith(() => ({
    '/robots.txt': robots('Disallow: /p/\nSitemap: https://shop.test/p/map.xml'),
    '/': page('<meta property="og:image" content="https://shop.test/p/og.png">'),
  }));
  expect((await crawl(site)).said).toEqual(matching('^blocks-page-resources: .*/p/og.png', '^blocked-sitemap: '));
});

test('a sitemap that redirects to a blocked path is blocked', async () => {
  const site = await siteWith((origin) => ({
    '/robots.txt': listing(origin),
    '/sitemap.xml': redirect('/api/map'),
    '/api/map': answer(200, urlset(`${origin}/`)),
    '/': page(),
  }));
  expect((await crawl(site)).said).toEqual(matching('^blocked-sitemap: .*/api/map.* /sitemap.xml redirects there'));
});

test.each([
  [500, ['^/a could not be read from here: it answered 500']],
  [401, []],
  [404, []],
])('a blocked page that answers %i, and an unlisted sitemap that does', async (status, failures) => {
  const site = await siteWith(() => ({ '/robots.txt': robots('Disallow: /a'), '/': page(), other: answer(status) }));
  expect((await crawl(site)).failures).toEqual([]);
  site.handlers['/sitemap.xml'] = answer(200, urlset(`${site.origin}/a`));
  expect((await crawl(site)).failures).toEqual(matching(...failures));
});

/** The handler's answer takes this long by the clock, and no time in fact. */
function taking(seconds, handler) {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  return (request, response) => {
    vi.setSystemTime(Date.now() + seconds * 1000);
    handler(request, response);
  };
}

test('slow sitemaps leave time for the pages, and are a failure', async () => {
  const site = await siteWith((origin) => ({
    '/robots.txt': listing(origin),
    '/sitemap.xml': index(...Array.from({ length: 25 }, (_, at) => `${origin}/${at}.xml`)),
    '/': page(),
    '/a': page('<meta name=robots content=noindex>'),
    other: taking(8, answer(200, urlset(`${origin}/a`))),
  }));
  expect(await crawl(site)).toMatchObject({
    said: matching('^blocked-sitemap-url', '^blocked-noindex-page'),
    failures: matching('not read 2\\d sitemaps .*after 30 seconds'),
  });
});

test('no other sitemap is looked for once the time for sitemaps is over', async () => {
  const site = await siteWith((origin) => ({
    '/robots.txt': listing(origin),
    '/sitemap.xml': taking(31, answer(404)),
    other: page(),
  }));
  await crawl(site);
  expect(site.asked.filter((request) => request.includes('sitemap'))).toEqual(['GET /sitemap.xml']);
});

test('ten blocked pages are asked for, and no blocked file', async () => {
  const links = ['/a.pdf', ...Array.from({ length: 8 }, (_, at) => [`/a${at}`, `/b${at}`]).flat()];
  const site = await siteWith((origin) => ({
    '/robots.txt': robots('Disallow: /a\nDisallow: /b'),
    '/sitemap.xml': answer(200, urlset(...links.map((link) => origin + link))),
  }));
  await crawl(site);
  expect(site.asked.filter((request) => /\/[ab]/.test(request))).toHaveLength(10);
  expect(site.asked).not.toContain('GET /a.pdf');
});

test('sitemaps load two at a time, each once', async () => {
  const waiting = [];
  const site = await siteWith((origin) => ({
    '/robots.txt': listing(origin),
    '/sitemap.xml': index(`${origin}/1.xml`, `${origin}/2.xml`),
    '/': page(),
    '/a': page(),
    other: (_request, response) => waiting.push(response) === 2 && waiting.forEach((each) => each.end(urlset())),
  }));
  expect([(await crawl(site)).failures, waiting.length]).toEqual([[], 2]);
});

test('no request starts after 60 seconds, and that is a failure', async () => {
  const site = await siteWith((origin) => ({
    '/robots.txt': robots('Disallow: /a'),
    '/sitemap.xml': answer(200, urlset(`${origin}/a`)),
    '/': taking(61, page()),
  }));
  expect((await crawl(site)).failures).toContainEqual(expect.stringMatching('60 seconds, before it read /a'));
  expect(site.asked).not.toContain('GET /a');
});

const endless = (start) => (_request, response) => {
  const more = () => response.write(' '.repeat(1 << 20), (error) => error || more());
  response.write(start, more);
};

test.each([
  ['an index that lists itself', (origin) => index(`${origin}/sitemap.xml`), [], []],
  ['a redirect loop', () => redirect('/sitemap.xml'), [], ['more than 5 times']],
  ['no answer', () => () => {}, [], ['within 10 s']],
  ['a reset', () => (request) => request.socket.destroy(), [], ['closed before']],
  ['a challenge', () => answer(403, '', 'text/html', { 'cf-mitigated': 'challenge' }), [], ['Cloudflare']],
  ['403', () => answer(403), [], ['answered 403']],
  ['500', () => answer(500), [], ['answered 500']],
  ['a page', () => page(), ['^unreadable-sitemap: .*not a sitemap'], []],
  ['no end', () => endless('<urlset>'), ['^unreadable-sitemap: .*larger than 50 MiB'], []],
  ['a missing part', (origin) => index(`${origin}/1.xml`), ['^unreadable-sitemap: .*/1.xml.*404'], []],
])('a sitemap with %s', async (_name, handler, findings, failures) => {
  const site = await siteWith((origin) => ({
    '/robots.txt': listing(origin),
    '/sitemap.xml': handler(origin),
    '/': page(),
  }));
  expect(await crawl(site)).toMatchObject({ said: matching(...findings), failures: matching(...failures) });
});

test('a home page without end is cut, and one that fails is no pass', async () => {
  const withHome = async (home) => crawl(await siteWith(() => ({ '/robots.txt': robots('Disallow: /a'), '/': home })));
  expect(await withHome(endless('<script src=/a.js></script>'))).toMatchObject({
    said: matching('^blocks-page-resources'),
    omissions: matching('first 2 MiB of /'),
  });
  expect((await withHome(answer(500))).failures).toEqual(matching('home page .* 500'));
});

test('429 and cancelling both end the requests', async () => {
  const busy = await siteWith((origin) => ({ '/robots.txt': listing(origin), other: answer(429) }));
  expect((await crawl(busy)).failures[0]).toContain('429');
  const cancel = new AbortController();
  const slow = await siteWith((origin) => ({
    '/robots.txt': listing(origin),
    other: () => cancel.abort(new Error('Cancelled')),
  }));
  await expect(crawl(slow, { cancel: cancel.signal })).rejects.toThrow('Cancelled');
  expect([...busy.asked, ...slow.asked]).not.toContain('GET /a');
});
