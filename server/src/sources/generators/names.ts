/** Which files may be code that makes a robots.txt, by their paths alone. This module loads no parser. */

export type GeneratorKind = 'next-metadata' | 'next-sitemap' | 'route';

const script = '{ts,js,tsx,jsx,mjs,cjs,mts,cts}';

/** Selects at least the files that `generatorKindOf` accepts. */
export const generatorGlobs: readonly string[] = [
  `**/app/**/robots.{ts,js,tsx,jsx}`,
  `**/next-sitemap*.${script}`,
  `**/*robots*txt*.${script}`,
  `**/*robots*txt*/{route,+server,index}.${script}`,
];

const scriptSuffix = /\.(?:[jt]sx?|[cm][jt]s)$/;
/** Old versions read next-sitemap.js. In TypeScript that name is ordinary code. */
const sitemapConfig = /^next-sitemap(?:[.-]config\.\w+|\.[cm]?js)$/;
/** Remix and React Router escape the dot with brackets, and Nitro may add the method. */
const routeName = /^(?:robots\.txt(?:\.get)?|(?:_[\w-]+\.)*(?:\[robots\.txt\]|robots\[\.\]txt|robots\[\.txt\]))$/;
const folderEntries = ['route', '+server', 'index'];
const routeRoots = ['app', 'pages', 'routes'];

/** Folders such as `(site)` in Next.js and SvelteKit, and `_seo+` in Remix, add nothing to the URL. */
function isPathless(folder: string): boolean {
  return /^(?:\(.*\)|_.*\+)$/.test(folder);
}

/** `path` has slashes, and may be relative or a URI's path. */
export function generatorKindOf(path: string): GeneratorKind | undefined {
  const parts = path.split('/');
  const file = parts.pop() ?? '';
  if (!scriptSuffix.test(file) || parts.includes('node_modules')) return undefined;
  const name = file.replace(scriptSuffix, '');
  const folders = parts.filter((folder) => !isPathless(folder));
  if (sitemapConfig.test(file)) return 'next-sitemap';
  if (name === 'robots')
    return folders.findLast((folder) => !folder.startsWith('[')) === 'app' && /\.[jt]sx?$/.test(file)
      ? 'next-metadata'
      : undefined;
  const route = folderEntries.includes(name) ? folders.pop() : name;
  // Remix's escapes mean nothing elsewhere, so its routes may lie in any folder below their root.
  const roots = route?.includes('[') ? folders : folders.slice(-1);
  return routeName.test(route ?? '') && roots.some((folder) => routeRoots.includes(folder)) ? 'route' : undefined;
}
