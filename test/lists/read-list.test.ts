import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readList, readTypedList } from '../../server/src/lists/read-list';
import { Refusal } from '../../server/src/support/refusal';
import { logLine, pause, read, rowsOf } from './helpers';

describe('a plain list', () => {
  it.each([
    [['/c/shoes,boots']],
    [['/tiles/3,4']],
    [['/c/shoes,boots', '/c/hats,caps']],
    [['/a', '/p/1,2', '/b;jsessionid=1', '/c|d', '/a.do;id=1', '/a.js,b.js']],
    [['/compare?ids=1,2', '/compare?ids=3,4']],
    [['/news/0,1518,77,00.html', '/news/0,1518,78,00.html']],
    [['/my file.pdf', '/a', '/a']],
  ])('keeps %j whole', async (urls) => expect(await rowsOf(urls.join('\n'))).toEqual(urls));

  it('skips comments, empty lines and a heading', async () =>
    expect(await rowsOf('Our pages\nURL\n# old\n\n /a \t\r\n"/b,1"\n\uFEFF/c')).toEqual(['/a', '/b,1', '/c']));

  it.each([
    'cart',
    'a.test/cart',
    '/a.pdf,4200',
    '/a.pdf,Indexable',
    '/shop/;12',
    'https://',
    '/a.pdf 4200',
    '/a # note',
    '/a /b',
    '/a,https://a.test/b',
    '/a\u200B',
    '/ku\u0308che',
  ])('gives no verdict for %j', async (line) =>
    expect(await rowsOf(`${line}\n/x\n/y`)).toEqual([`? ${line}`, '/x', '/y']),
  );

  it('may be empty or faulty while it is typed', async () => {
    expect((await readTypedList('', { pause })).rows).toEqual([]);
    expect((await readTypedList('htt', { pause })).rows[0].error).toMatch(/neither a path/);
  });
});

describe('a sitemap', () => {
  const urlset = (...urls) =>
    `<?xml version="1.0"?><urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;
  const index = (...urls) =>
    `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`;

  it('is read, gzipped too', async () =>
    expect(await rowsOf(gzipSync(urlset('https://a.test/?a=1&amp;b=2')))).toEqual(['https://a.test/?a=1&b=2']));

  it('is followed from an index, each once, and one that is missing is a problem', async () => {
    const files = {
      'https://a.test/1': urlset('https://a.test/a'),
      'https://a.test/2': index('https://a.test/1', 'https://a.test/2'),
    };
    const openSitemap = (address) => {
      if (!files[address]) throw new Refusal('there is no such file');
      return [Buffer.from(files[address])];
    };
    const { rows, problems } = await read(index(...Object.keys(files), 'https://a.test/3'), { openSitemap });
    expect(rows).toEqual([{ url: 'https://a.test/a' }]);
    expect(problems).toEqual(['Its sitemap https://a.test/3 cannot be read: there is no such file.']);
  });

  it('is read once however its host is written', async () => {
    const openSitemap = () => [Buffer.from(urlset('https://a.test/a'))];
    expect(await rowsOf(index('https://a.test/1', 'https://A.test:443/1'), { openSitemap })).toEqual([
      'https://a.test/a',
    ]);
  });

  it('is followed to 1,000 files, and names the first that is left', async () => {
    const addresses = Array.from({ length: 1_002 }, (_, at) => `https://a.test/${at}`);
    const { rows, problems } = await read(index(...addresses), { openSitemap: (at) => [Buffer.from(urlset(at))] });
    expect([rows.length, problems]).toEqual([1_000, [expect.stringContaining('stopped before https://a.test/1000:')]]);
  });

  it('that is cut off is a problem', async () =>
    expect((await read(urlset('https://a.test/a', 'https://a.test/b').slice(0, -25))).problems).toHaveLength(1));
});

describe('a log as a list', () => {
  it('counts the hits of each URL, and no referrer', async () =>
    expect(await rowsOf(logLine('/a,1') + logLine('/b') + logLine('/a,1'))).toEqual(['/a,1 2 hit', '/b 1 hit']));

  it('is refused past the limit of different URLs', async () => {
    function* endless() {
      for (let at = 0; ; at++)
        yield Buffer.from(Array.from({ length: 1000 }, (_, n) => `"GET /${at}/${n}" 200 1\n`).join(''));
    }
    await expect(readList(endless(), { pause })).rejects.toThrow('500,000');
  });
});

it.each([
  ['an empty file', '', /lists no URL/],
  ['a web page', '<!DOCTYPE html><title>Sign in</title>', /web page/],
  ['a row without end', `/a${','.repeat(5000)}`, /2,000 cells/],
  ['the start of a workbook', 'PK\x03\x04rest', /Excel workbook/],
  ['UTF-16 without its mark', Buffer.from('/a\n/b', 'utf16le'), /UTF-16/],
  [
    'a log with a gzipped one after it',
    Buffer.concat([Buffer.from(logLine('/a').repeat(9)), gzipSync(logLine('/b'))]),
    /mixes plain and gzipped/,
  ],
  ['half a gzip file', gzipSync(logLine('/a').repeat(99)).subarray(0, 60), /gzip/],
  ['a list that unpacks past the limit', gzipSync('/page\n'.repeat(6e6)), /32 MiB/],
])('refuses %s with the cause', (_name, content, cause) => expect(read(content)).rejects.toThrow(cause));

it('reads the same however the bytes arrive', async () => {
  const bytes = gzipSync(Buffer.from('\uFEFFURL\tClicks\r\n/küche\t7\r\n', 'utf16le'));
  const { rows } = await readList(
    [...bytes].map((byte) => Uint8Array.of(byte)),
    { pause },
  );
  expect(rows).toEqual([{ url: '/küche', count: 7, unit: 'click' }]);
});
