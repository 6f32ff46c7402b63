import { describe, expect, test } from 'vitest';
import { textOf } from '../../../server/src/sources/source';
import { next, read, route, served, sitemapTool } from './reading';

const metadata = (object) => `export default function robots() { return ${object}; }`;

describe('Next.js', () => {
  test('prints its fields in its own order', async () => {
    const { renderings } = await read(
      next,
      metadata(`{
        sitemap: ['https://a.test/1.xml', 'https://a.test/2.xml'], host: 'a.test',
        rules: [
          { other: { 'Clean-param': ['a', 'b'], Gone: null }, crawlDelay: 2, disallow: ['/a', '/b'], allow: '/', userAgent: ['A', 'B'] },
          { disallow: '/c' },
        ],
      }`),
    );
    expect(renderings.map(textOf)).toEqual([
      'User-Agent: A\nUser-Agent: B\nAllow: /\nDisallow: /a\nDisallow: /b\nCrawl-delay: 2\nClean-param: a\nClean-param: b\n\n' +
        'User-Agent: *\nDisallow: /c\n\nHost: a.test\nSitemap: https://a.test/1.xml\nSitemap: https://a.test/2.xml\n',
    ]);
  });

  test.each([
    [`{ rules: { userAgent: '', allow: '', disallow: [], crawlDelay: 0 }, sitemap: [] }`, 'User-Agent: *'],
    [`{ rules: { disallow: [''] } }`, 'User-Agent: *|Disallow:'],
    [`{ rules: { userAgent: [], disallow: '/' } }`, 'Disallow: /'],
    [`{ rules: { disallow: '/a', disallow: '/b' } }`, 'User-Agent: *|Disallow: /b'],
    [`{ rules: { disallow: [false && '/a', ['/b', '/c']] } }`, 'User-Agent: *|Disallow: false|Disallow: /b,/c'],
    [`{ rules: { userAgent: cms.bot, disallow: cms.paths } }`, 'User-Agent: ?|Disallow: ?'],
    [`{ rules: [{ disallow: '/a' }, ...cms.rules] }`, 'User-Agent: *|Disallow: /a||???'],
    [
      `{ rules: { allow: '/a', ...cms.rule, disallow: '/b' } }`,
      'User-Agent: ?|Allow: ?|Disallow: /b|Crawl-delay: ?|???',
    ],
    [
      `{ rules: [{ userAgent: 'A', allow: cms.paths }, { disallow: '/' }] }`,
      'User-Agent: A|Allow: ?||???|User-Agent: *|Disallow: /',
    ],
    [`cms.robots()`, 'unreadable: its text comes from cms.robots(), which is known only when the code runs'],
  ])('%s', async (object, text) => expect(await served(next, metadata(object))).toEqual([text]));
});

describe('next-sitemap', () => {
  const config = (more) => `module.exports = { siteUrl: 'https://a.test/', generateRobotsTxt: true, ${more} };`;
  const end = '||# Host|Host: https://a.test/||# Sitemaps|Sitemap: https://a.test/sitemap.xml';

  test.each([
    [`exclude: ['/a']`, `# *|User-agent: *|Allow: /${end}`],
    [
      `robotsTxtOptions: { policies: [{ userAgent: ['A', 'B'], disallow: '', crawlDelay: 3 }] }`,
      `# A,B|User-agent: A,B|Disallow: |Crawl-delay: 3${end}`,
    ],
    [
      `robotsTxtOptions: { includeNonIndexSitemaps: true, additionalSitemaps: ['https://a.test/sitemap.xml', 'https://a.test/more.xml'] }`,
      `# *|User-agent: *|Allow: /${end}|Sitemap: https://a.test/sitemap-0.xml|Sitemap: https://a.test/more.xml`,
    ],
    [
      `robotsTxtOptions: { transformRobotsTxt: async (_, text) => text.replace('Allow', 'Disallow') }`,
      `# *|User-agent: *|Disallow: /${end}`,
    ],
    [
      `robotsTxtOptions: { transformRobotsTxt: tidy }`,
      'unreadable: its text comes from the default export, which is known only when the code runs',
    ],
  ])('%s', async (more, text) => expect(await served(sitemapTool, config(more))).toEqual([text]));

  test('a replacement before an unknown address is followed', async () => {
    const text = config(
      `siteUrl: process.env.URL, robotsTxtOptions: { transformRobotsTxt: (_, text) => text.replace('Allow', 'Disallow') }`,
    );
    expect(await served(sitemapTool, text)).toEqual([expect.stringContaining('User-agent: *|Disallow: /||')]);
  });

  test.each(['', 'generateRobotsTxt: false'])('makes no robots.txt with {%s}', async (option) => {
    expect(await read(sitemapTool, `export default { siteUrl: 'https://a.test', ${option} };`)).toBeUndefined();
  });

  test('claims nothing for a production that it may leave without a robots.txt', async () => {
    const text = config(`generateRobotsTxt: process.env.APP_ENV !== 'production'`);
    const { renderings } = await read(sitemapTool, text);
    expect(
      renderings
        .filter(({ mayBeProduction }) => mayBeProduction)
        .map(textOf)
        .join(),
    ).not.toContain('Allow');
  });
});

describe('routes', () => {
  const page = 'pages/robots.txt.tsx';
  const nitro = 'server/routes/robots.txt.ts';
  const remix = 'app/routes/[robots.txt].tsx';
  const gone = '# The route answers with status 404, which tells crawlers that there are no rules.';

  test.each([
    [route, 'export const GET = () => new Response("Allow: /a", { status: 200 });', 'Allow: /a'],
    [route, 'export async function get() { return { body: "Allow: /a" }; }', 'Allow: /a'],
    [route, 'const send = () => new Response("Allow: /a"); export { send as GET };', 'Allow: /a'],
    [route, 'import { text } from "@sveltejs/kit"; export const GET = () => text("Allow: /a");', 'Allow: /a'],
    [
      route,
      'import { NextResponse as R } from "next/server"; export const GET = () => new R("Allow: /a");',
      'Allow: /a',
    ],
    [
      route,
      'export function GET() { const r = new Response("Allow: /a"); r.headers.set("a", "b"); return r; }',
      'Allow: /a',
    ],
    [
      nitro,
      'export default defineEventHandler((event) => { setHeader(event, "a", "b"); return "Allow: /a"; });',
      'Allow: /a',
    ],
    [
      nitro,
      'import { send, eventHandler } from "h3"; export default eventHandler((e) => send(e, "Allow: /a"));',
      'Allow: /a',
    ],
    [nitro, 'export default (_, res) => { res.status(200).send("Allow: /a"); res.end("Allow: /b"); };', 'Allow: /a'],
    [
      page,
      `export default () => <p />;
       export function getServerSideProps({ req, res }) {
         if (req.method !== 'GET') { res.end('no'); return { props: {} }; }
         res.write('Allow: /a\\n'); res.end('Allow: /b'); return { props: {} };
       }`,
      'Allow: /a|Allow: /b',
    ],
    [
      remix,
      `import { generateRobotsTxt } from '@nasa-gcn/remix-seo';
       export const loader = () => generateRobotsTxt([{ type: 'disallow', value: '/a' }]);`,
      'User-agent: *|Allow: /|Disallow: /a',
    ],
    [route, 'export const GET = () => new Response("Disallow: /", { status: 404 });', gone],
    [
      route,
      'import { error } from "@sveltejs/kit"; export function GET() { error(404); return new Response("Disallow: /"); }',
      gone,
    ],
    [remix, 'export function loader() { throw new Response(null, { status: 404 }); }', gone],
    [nitro, 'export default eventHandler((e) => { setResponseStatus(e, 404); return "Disallow: /"; });', gone],
    [page, 'export const getServerSideProps = () => ({ notFound: true });', gone],
    [
      route,
      'export function GET() { try { log(); return new Response("Allow: /a"); } catch { return new Response("", { status: 500 }); } }',
      'Allow: /a',
    ],
    [
      route,
      'export const GET = () => new Response(`Allow: /${a}\n${b}\nSitemap: ${c}/s.xml${d}`);',
      'Allow: /?|???|Sitemap: ?/s.xml???',
    ],
    [route, 'export const GET = () => new Response(`Allow: ${a.join("\\nAllow: ").trim()}`);', 'Allow: ???'],
    [
      route,
      'export const GET = () => new Response(`Allow: /\n${a.map((b) => `Sitemap: ${b}`).join("\\n")}`);',
      'Allow: /|Sitemap: ?',
    ],
    [route, 'export const GET = () => new Response(`Allow: /\n${a.map((b) => b).join("\\n")}`);', 'Allow: /|???'],
    [
      route,
      'export const GET = () => new Response(`\n  Allow: /\n  Sitemap: ${a}`.replace(/^ +/gm, ""));',
      'Allow: /|Sitemap: ?',
    ],
  ])('%s: %s', async (entry, text, expected) => expect(await served(entry, text)).toEqual([expected]));

  test.each([
    [route, 'export const GET = () => new Response("Allow: /", { status: 503 });', 'status 503'],
    [route, 'export const GET = () => new Response("Allow: /", { status: 429 });', 'status 429'],
    [route, 'export const GET = () => new Response("Allow: /", options);', 'options.status'],
    [route, 'export const GET = guarded(() => new Response("Allow: /"));', 'GET'],
    [route, 'export const POST = () => new Response("Allow: /");', 'no handler for GET'],
    ['app/robots.txt/route.ts', 'export default () => "Allow: /";', 'no handler for GET'],
    [next, 'export const robots = () => ({ rules: { userAgent: "*" } });', 'no default export'],
    [route, 'export function GET() { throw new Error("later"); }', 'always ends in an error'],
    [remix, 'export const loader = () => "Allow: /";', 'response of loader'],
    [page, 'export default () => "Allow: /";', 'response of the default export'],
    [page, 'export function getServerSideProps({ res }) { res.write("Allow: /"); finish(res); }', 'finish(res)'],
  ])('%s: %s is unreadable', async (entry, text, reason) =>
    expect((await read(entry, text)).unreadable).toContain(reason),
  );
});

test.each([
  [metadata(`{ rules: { disallow: '/a' } }`), 'Disallow: /a'],
  [`module.exports = { siteUrl: 'https://a.test', generateRobotsTxt: true };`, 'Allow: /'],
  [`export const GET = () => new Response('User-agent: *\\nDisallow: /a');`, 'Disallow: /a'],
  [`export const GET = () => new Response('Hello');`, undefined],
  [`export default function Page() { return null; }`, undefined],
  [`export const rules = { disallow: '/a' };`, undefined],
])('a file anywhere is known by its exports: %s', async (text, line) => {
  const source = await read('lib/other.js', text);
  expect(source && textOf(source.renderings[0])).toEqual(line && expect.stringContaining(line));
});

test("another framework's app/robots.ts is no generator", async () => {
  expect(await read('src/app/robots.ts', '@Component({}) export class Robots {}')).toBeUndefined();
});
