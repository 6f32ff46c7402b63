import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { textOf } from '../../server/src/sources/source';
import { astro, gatsby, nuxt, vite } from '../sources/generators/plugin-sites';
import { read } from '../sources/generators/reading';
import { installSites, offline } from './install';

/** What each plugin really writes is compared, to the byte, with what is read from its options. */

/** Astro and Nuxt take longer to load than to build a site, so one process makes all their builds. */
const building = `process.on('message', async (folder) => {
  process.chdir(folder);
  process.send(await import(folder + '/build.mjs').then(() => '', (error) => String(error.stack ?? error)));
});`;

let [installed, builder, ended] = [];
beforeAll(() => {
  installed = installSites();
  builder = spawn(process.execPath, ['-e', building], { env: offline, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  ended = once(builder, 'exit').then(([code]) => [`The builder ended with ${code}.`]);
});
afterAll(() => void builder.kill());

/** Each runs the plugin in its project, and leaves the file in public/ or dist/. */
const builds = {
  'gatsby-config.js': `
    const { siteMetadata, plugins } = (await import('./gatsby-config.js')).default;
    const { onPostBuild } = await import('gatsby-plugin-robots-txt/gatsby-node.js');
    const graphql = async () => ({ data: { site: { siteMetadata } } });
    await onPostBuild({ graphql }, plugins[1].options).catch(() => {});`,
  'astro.config.mjs': `await (await import('astro')).build({ logLevel: 'silent' });`,
  'vite.config.mjs': `await (await import('vite')).build({ logLevel: 'silent' });`,
  'nuxt.config.ts': `
    const { loadNuxt, build } = await import('nuxt');
    const nitro = { prerender: { routes: ['/robots.txt'], failOnError: false }, static: true, minify: false, output: { publicDir: 'dist' } };
    const hasty = { sourcemap: false, vite: { build: { minify: false, reportCompressedSize: false } } };
    const nuxt = await loadNuxt({ overrides: { ...hasty, nitro, telemetry: false, devtools: { enabled: false } } });
    await build(nuxt);
    await nuxt.close();`,
};

async function built(entry, text, files) {
  const folder = mkdtempSync(join(installed, 'plugin-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const pages = { 'index.html': '<p>', 'src/pages/index.astro': '<p></p>', 'public/a.txt': '', 'tsconfig.json': '{}' };
  for (const [path, content] of Object.entries({ ...pages, ...files, [entry]: text, 'build.mjs': builds[entry] })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  if (/^(astro|nuxt)/.test(entry)) {
    builder.send(folder);
    const [error] = await Promise.race([once(builder, 'message'), ended]);
    if (error) throw new Error(error);
  } else execFileSync(process.execPath, ['build.mjs'], { cwd: folder, env: offline, stdio: 'pipe' });
  const output = join(folder, entry.startsWith('gatsby') ? 'public' : 'dist', 'robots.txt');
  return existsSync(output) ? readFileSync(output, 'utf8') : undefined;
}

const policies = `[
  { userAgent: '*', allow: ['/a', '/é'], disallow: ['/b c', '/d%20e', ' /f'], crawlDelay: 2, cleanParam: 'ref /g' },
  { userAgent: 'A', disallow: '', allow: '', crawlDelay: 0 },
  { userAgent: 'B', disallow: [], allow: [], cleanParam: [] },
  { userAgent: 'C' },
]`;
const closed = `{ policy: [{ userAgent: '*', disallow: '/' }] }`;
const merged = `# Note\nUser-agent: *\nDisalow: /m # why\nCrawl-delay: 2\nDisallow:\nClean-param: a\n\nUser-agent: Yandex
Allow: /y\nClean-param: b\nContent-Signal: search=yes\nSitemap: https://a.test/m.xml\nUser-agent: Z\n`;

test.each([
  gatsby('{}'),
  gatsby(`{ policy: ${policies} }`),
  gatsby(`{ policy: [{ userAgent: ['A', 'B'], disallow: '/' }], host: null, sitemap: null }`),
  gatsby(`{ host: 'http://B.test:80/shop/', sitemap: 'maps/s.xml' }`),
  gatsby(`{ host: 'b.test', sitemap: ['https://b.test/1.xml', 'https://b.test/2.xml'] }`),
  gatsby(`{ env: { development: ${closed}, production: { host: 'https://b.test/x' } } }`),
  gatsby(`{ env: { development: ${closed} } }`),
  gatsby(`{ resolveEnv: () => 'live', env: { live: ${closed}, production: {} } }`),
  gatsby(`{ configFile: 'rules.js', policy: [] }`, { 'rules.js': `module.exports = ${closed};` }),
  gatsby('{}', { '.robots-txtrc.json': '{ "sitemap": "https://c.test/s.xml" }' }),
  gatsby(`{ output: '/other.txt' }`),
  gatsby(`{ host: null }`),
  gatsby(`{ host: 'b.test' }`),
  gatsby(`{ policy: [{ disallow: '/' }] }`),
  astro(''),
  astro(`{ policy: ${policies}, host: true, sitemapBaseFileName: 's' }`, `site: 'https://a.test/x', base: 'docs'`),
  astro(`{ sitemap: ['https://a.test/1.xml', 'https://a.test/2.xml'], host: 'b.test' }`, `site: 'https://a.test'`),
  astro(`{}`, `site: 'https://a.test/blog'`),
  astro('{ sitemap: false, transform: async (text) => `# Hello\\n${text}` }'),
  astro('', ''),
  astro(`{ host: 'https://a.test' }`),
  astro(`{ policy: [{ userAgent: ['A', 'B'], disallow: '/' }] }`),
  vite(''),
  vite(`{ hostname: 'https://a.test/x/', robots: ${policies}, externalSitemaps: ['b.xml', 'https://c.test/c.xml'] }`),
  vite(`{ robots: [] }`),
  vite(`{ generateRobotsTxt: false }`),
  nuxt(''),
  nuxt(
    `site: { url: 'https://a.test' }, robots: { disallow: ['/a', '/a'], allow: '/b', sitemap: '/s.xml',
      blockAiBots: true, blockNonSeoBots: true,
      groups: [{ userAgent: ['A', 'B'], comment: ['Why'], disallow: '/c', contentUsage: { 'train-ai': 'n', search: 'y' } }] }`,
    { 'public/_robots.txt': merged },
  ),
  nuxt(`robots: { credits: false, disallow: '/a', groups: [{ allow: ['/b', ''] }] }`, { 'public/robots.txt': merged }),
  nuxt(`robots: { allow: '/a', disallow: '/', sitemap: 'https://a.test/s.xml' }`),
  nuxt(`site: { env: 'staging' }, robots: { credits: false }`),
])('%s %#', async (entry, text, files) => {
  const source = await read(entry, text, files);
  const served = source?.unreadable ? [] : (source?.renderings.filter((one) => one.mayBeProduction) ?? []);
  expect(served.map(textOf)).toEqual([(await built(entry, text, files)) ?? []].flat());
});
