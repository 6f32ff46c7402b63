import { expect, test } from 'vitest';
import { disallowed, next, read, show } from './reading';

const list = `export const paths = ['/a'];`;
const tsconfig = (options) => `// A comment\n{ "compilerOptions": ${JSON.stringify(options)}, }`;

test.each([
  [`import { paths } from '../lib/a';`, { 'lib/a.ts': list }],
  [`import { paths } from '../lib/a.js';`, { 'lib/a.ts': list }],
  [`import { paths } from '../lib';`, { 'lib/index.js': list }],
  [`import { paths } from '@/a';`, { 'src/a.ts': list }],
  [`import { paths } from '$lib/a';`, { 'src/lib/a.ts': list }],
  [
    `import { paths } from '#x/y/a';`,
    {
      'tsconfig.json': tsconfig({ paths: { '#x/*': ['no/*'], '#x/y/*': ['./none/*', './y/*'] } }),
      'y/a.ts': list,
      'no/y/a.ts': '',
    },
  ],
  [`import { paths } from 'lib/a';`, { 'jsconfig.json': tsconfig({ baseUrl: 'src' }), 'src/lib/a.js': list }],
  [
    `import { paths } from '@/a';`,
    {
      'tsconfig.json': '{ "extends": "./base/ts" }',
      'base/ts.json': tsconfig({ paths: { '@/*': ['../y/*'] } }),
      'y/a.ts': list,
    },
  ],
  [`import all from './a.json'; const { paths } = all;`, { 'app/a.json': '\uFEFF{ "paths": ["/a"] }' }],
  [`import * as all from './a'; const { paths } = all;`, { 'app/a.ts': list }],
  [`const { paths } = await import('./a');`, { 'app/a.ts': list }],
  [
    `const { paths } = require('./a');`,
    { 'app/a.js': `exports.paths = require('./b');`, 'app/b.js': `module.exports = ['/a'];` },
  ],
  [
    `import { paths } from './a';`,
    {
      'app/a.ts': `export * from './b'; export * from './c';`,
      'app/b.ts': 'export const b = 1;',
      'app/c.ts': `export * from './d';`,
      'app/d.ts': list,
    },
  ],
  [`import paths from './a';`, { 'app/a.ts': `export { paths as default } from './b';`, 'app/b.ts': list }],
  [
    `import { paths } from './a';`,
    { 'app/a.ts': `export const paths = []; ['/a'].forEach((path) => paths.push(path));` },
  ],
  [
    `import { paths } from './a'; import './b';`,
    { 'app/a.ts': `export const paths = [];`, 'app/b.ts': `import { paths } from './a'; paths.push('/a');` },
  ],
])('follows %s', async (code, files) => expect(await disallowed(code, 'paths', files)).toEqual(['/a']));

test.each([
  ['a package', `import { paths } from 'a';`, { 'node_modules/a/index.js': list }],
  ['a path into node_modules', `import { paths } from '../node_modules/a';`, { 'node_modules/a/index.js': list }],
  ['an alias with two meanings', `import { paths } from '@/a';`, { 'src/a.ts': list, 'a.ts': list }],
  ['a file with a syntax error', `import { paths } from './a';`, { 'app/a.ts': `${list} (` }],
  [
    'a cycle of values',
    `import { paths } from './a';`,
    {
      'app/a.ts': `import { b } from './b'; export const paths = b;`,
      'app/b.ts': `import { paths } from './a'; export const b = paths;`,
    },
  ],
  [
    'a cycle of exports',
    `import { paths } from './a';`,
    { 'app/a.ts': `export * from './b';`, 'app/b.ts': `export * from './a';` },
  ],
  [
    'a list that the app can change',
    `import { paths } from './a';`,
    { 'app/a.ts': `${list} export const hide = (path) => paths.push(path);` },
  ],
  [
    'settings that the app refreshes',
    `import { all } from './a'; const { paths } = all;`,
    {
      'app/a.ts': `export const all = { paths: '/a' }; export async function refresh() { Object.assign(all, await db.get()); }`,
    },
  ],
  [
    'a chain past the budget',
    `import { paths } from './0';`,
    Object.fromEntries(
      Array.from({ length: 99 }, (_, at) => [`app/${at}.ts`, at < 98 ? `export { paths } from './${at + 1}';` : list]),
    ),
  ],
])('%s is unknown', async (_, code, files) => expect(await disallowed(code, 'paths', files)).toEqual(['?']));

test('only what the rules need is read, and an edit reads nothing', async () => {
  const text = `import { paths } from './a'; import { url } from './b'; export default () => ({ rules: { disallow: paths }, sitemap: url });`;
  const files = {
    'app/a.ts': `import { c } from './c'; export const d = c(); ${list}`,
    'app/b.ts': '',
    'app/c.ts': '',
  };
  const source = await read(next, text, files);
  expect(source.dependencies).toEqual(['file:///site/app/a.ts']);
  const edited = source.withText(text.replace('disallow', 'allow'));
  expect([edited.dependencies, show(edited.renderings[0])]).toEqual([
    source.dependencies,
    'User-Agent: *|Allow: /a||Sitemap: ?',
  ]);
});

test('a changed import is read anew', async () => {
  for (const path of ['/a', '/b'])
    expect(await disallowed(`import paths from './a';`, 'paths', { 'app/a.ts': `export default '${path}';` })).toEqual([
      path,
    ]);
});
