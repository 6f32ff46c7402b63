import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { generatorGlobs, generatorKindOf } from '../../../server/src/sources/generators/names';

test.each([
  ['app/robots.ts', 'next-metadata'],
  ['/web/src/app/robots.js', 'next-metadata'],
  ['src/app/(site)/robots.tsx', 'next-metadata'],
  ['next-sitemap.config.js', 'next-sitemap'],
  ['web/next-sitemap.config.cjs', 'next-sitemap'],
  ['next-sitemap.js', 'next-sitemap'],
  ['src/pages/robots.txt.ts', 'route'],
  ['src/routes/robots.txt/+server.ts', 'route'],
  ['src/routes/(seo)/robots.txt/+server.js', 'route'],
  ['app/routes/[robots.txt].tsx', 'route'],
  ['app/routes/robots[.]txt.ts', 'route'],
  ['app/routes/_seo+/robots[.]txt.ts', 'route'],
  ['app/routes/robots[.txt]/route.ts', 'route'],
  ['server/routes/robots.txt.get.ts', 'route'],
  ['app/robots.txt/route.ts', 'route'],
])('%s is a generator', (path, kind) => {
  expect(generatorKindOf(path)).toBe(kind);
  expect(generatorGlobs.some((glob) => posix.matchesGlob(path, glob))).toBe(true);
});

test.each([
  'src/printers/next-sitemap.ts',
  'lib/robots.ts',
  'app/lib/robots.ts',
  'app/robots.test.ts',
  'app/robots.txt',
  'app/blog/robots.txt/route.ts',
  'src/pages/robots.txt.test.ts',
  'tests/robots.txt.ts',
  'node_modules/demo/app/robots.ts',
  'app/route.ts',
])('%s is not', (path) => {
  expect(generatorKindOf(path)).toBeUndefined();
});
