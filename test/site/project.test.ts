import { describe, expect, test } from 'vitest';
import { describeRoutes, knownPaths } from '../../server/src/site/site-paths';
import { empty, factsOf, modelOf, using } from './projects';

const projectOf = async (files, path) => (await factsOf(files, path)).project;

test.each([
  ['Next.js', 'public/robots.txt', using('next')],
  ['Next.js', 'src/app/(site)/robots.txt/route.ts', using('next')],
  ['Next.js', 'next-sitemap.config.js', { 'package.json': '{ broken', 'next.config.js': '' }],
  ['Astro', 'src/pages/robots.txt.ts', using('astro')],
  ['Nuxt', 'server/routes/robots.txt.ts', using('nuxt')],
  ['SvelteKit', 'static/robots.txt', using('@sveltejs/kit')],
  ['Docusaurus', 'static/robots.txt', using('@docusaurus/core')],
  ['Hugo', 'layouts/robots.txt', empty('hugo.toml', 'package.json')],
  ['Hugo', 'static/robots.txt', empty('config/_default/config.yaml', 'content/a.md')],
  ['Hugo', 'static/robots.txt', empty('config.toml')],
  [undefined, 'robots.txt', empty('config/app.php', 'themes/a.css')],
  ['Jekyll', 'robots.txt', empty('_config.yml')],
  ['MkDocs', 'docs/robots.txt', empty('mkdocs.yml')],
  ['Django', 'shop/templates/robots.txt', empty('manage.py')],
  ['Shopify', 'templates/robots.txt.liquid', empty('layout/theme.liquid')],
  [undefined, 'test/fixtures/robots.txt', using('next')],
  [undefined, 'saved-copy.txt', using('next')],
  [undefined, 'public/robots.txt', using('vite')],
  [undefined, 'public/robots.txt', empty('config/app.php', 'composer.json')],
  [undefined, 'app/other/public/robots.txt', { ...using('next'), 'app/other/package.json': '{}' }],
])('%s has %s', async (name, path, files) => expect((await projectOf(files, path))?.framework.name).toBe(name));

describe('the address and the base path', () => {
  const next = (config) => ({ ...using('next'), 'next.config.ts': config });
  const site = 'https://shop.test';

  test.each([
    [
      'a wrapped, typed object',
      'public',
      next(`const base = '/a/'; const c = { basePath: base } satisfies C; export default wrap(c, {})`),
      undefined,
      '/a',
    ],
    [
      'CommonJS and a spread',
      'public',
      next('const own = { basePath: `/a` }; module.exports = { ...own }'),
      undefined,
      '/a',
    ],
    ['a condition', 'public', next(`export default { basePath: onPages ? '/a' : '' }`), undefined, undefined],
    ['a condition on production', 'public', next(`export default { basePath: isProd ? '/a' : '' }`), undefined, '/a'],
    [
      'a later change',
      'public',
      next(`const config = { basePath: '/a' }; config.basePath = '/b'; module.exports = config`),
      undefined,
      '/b',
    ],
    [
      'a change that is not followed',
      'public',
      next(`const config = { basePath: '/a' }; adjust(config); module.exports = config`),
      undefined,
      undefined,
    ],
    ['an unknown spread after it', 'public', next(`export default { basePath: '/a', ...more }`), undefined, undefined],
    [
      'a comment or a nested key',
      'public',
      next(`// basePath: '/a'\nexport default { env: { basePath: '/a' } }`),
      undefined,
      undefined,
    ],
    ['a cycle', 'public', next('const a = basePath, basePath = a; export default { basePath }'), undefined, undefined],
    ['a syntax error', 'public', next(`export default { basePath: '/a'`), undefined, undefined],
    [
      'metadataBase',
      'public',
      { ...using('next'), 'app/layout.tsx': `export const metadata = { metadataBase: new URL('${site}') }; <a />` },
      site,
      undefined,
    ],
    [
      'Astro',
      'public',
      { ...using('astro'), 'astro.config.mjs': `export default defineConfig({ site: '${site}', base: 'a' })` },
      site,
      '/a',
    ],
    [
      'Nuxt',
      'public',
      { 'nuxt.config.ts': `export default defineNuxtConfig({ site: { url: '${site}' }, app: { baseURL: '/a/' } })` },
      site,
      '/a',
    ],
    [
      'SvelteKit',
      'static',
      { ...using('@sveltejs/kit'), 'svelte.config.js': `export default { kit: { paths: { base: '/a' } } }` },
      undefined,
      '/a',
    ],
    [
      'SvelteKit in Vite',
      'static',
      {
        ...using('@sveltejs/kit'),
        'vite.config.ts': `export default f({ plugins: [sveltekit({ paths: { base: '/a' } })] })`,
      },
      undefined,
      '/a',
    ],
    [
      'Docusaurus',
      'static',
      { 'docusaurus.config.js': `export default { url: '${site}', baseUrl: '/' }` },
      site,
      undefined,
    ],
    ['Hugo', 'static', { 'hugo.toml': `\uFEFFbaseurl = '${site}/a/'\r\n[params]\r\nbaseURL = '/b'` }, site, '/a'],
    ["Hugo's starter", 'static', { 'hugo.toml': `baseURL = 'https://example.org/'` }, undefined, undefined],
    ['Jekyll', '.', { '_config.yml': `url: ${site}\nbaseurl: "/a" # here` }, site, '/a'],
    ['Jekyll on its own domain', '.', { '_config.yml': 'baseurl: /a', CNAME: 'shop.test' }, site, undefined],
    ['MkDocs', 'docs', { 'mkdocs.yml': `site_url: ${site}/a/b/\nx: !!python/name:a.b` }, site, '/a/b'],
    [
      'Read the Docs',
      'docs',
      { 'mkdocs.yml': `site_url: ${site}/en/latest/`, '.readthedocs.yaml': '' },
      site,
      undefined,
    ],
  ])('from %s', async (_name, folder, files, origin, base) => {
    const project = await projectOf(files, `${folder}/robots.txt`);
    expect([project.address?.origin, project.base?.path]).toEqual([origin, base]);
  });
});

test.each([
  [
    'next',
    [
      'app/page.tsx',
      'app/(shop)/cart/page.tsx',
      'app/cart/layout.tsx',
      'app/_lib/page.tsx',
      'app/@modal/(.)a/page.tsx',
      'app/docs/[[...slug]]/page.mdx',
      'app/api/og/route.tsx',
      'app/opengraph-image.tsx',
      'pages/old/index.js',
      'pages/_app.js',
      'pages/api/x.ts',
    ],
    '/ /api/og* /api/x* /cart /docs /docs/[...slug] /old /opengraph-image*',
  ],
  [
    'astro',
    [
      'src/pages/index.astro',
      'src/pages/blog/[id].md',
      'src/pages/_draft.astro',
      'src/pages/rss.xml.js',
      'src/pages/café.astro',
    ],
    '/ /blog/[id]/ /caf%C3%A9/ /rss.xml*',
  ],
  [
    'nuxt',
    [
      'app/pages/(a)/about.vue',
      'app/pages/[[lang]]/index.vue',
      'server/api/x.get.ts',
      'server/routes/feed.ts',
      'server/utils/db.ts',
    ],
    '/ /[lang] /about /api/x* /feed*',
  ],
  [
    '@sveltejs/kit',
    [
      'src/routes/+page.svelte',
      'src/routes/Card.svelte',
      'src/routes/(app)/u/[id=int]/+page@.svelte',
      'src/routes/api/+server.ts',
    ],
    '/ /api* /u/[id]',
  ],
])('the routes of %s', async (name, paths, expected) => {
  const { routes } = await projectOf({ ...using(name), ...empty(...paths) }, 'robots.txt');
  expect(
    routes
      .map(({ path, isPage }) => path + (isPage ? '' : '*'))
      .sort()
      .join(' '),
  ).toBe(expected);
});

test("routes are completed, and counted in a rule's hover", async () => {
  const model = modelOf('Disallow: /admin\nAllow: /admin/help\nDisallow: /none');
  const routes = ['admin', 'admin/users', 'admin/users/[id]', 'admin/help'].map((path) => `app/${path}/page.tsx`);
  const facts = await factsOf({ ...using('next'), ...empty(...routes, 'public/logo.svg') }, 'public/robots.txt', model);
  expect(knownPaths(facts)).toEqual(expect.arrayContaining(['/admin', '/admin/users/', '/logo.svg']));
  expect(model.document.outline.groups[0].rules.map((rule) => describeRoutes(model, facts, rule))).toEqual([
    'It blocks /admin and 2 more routes.',
    'It allows the route /admin/help.',
    undefined,
  ]);
});
