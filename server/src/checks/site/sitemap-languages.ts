import type { Route, Sitemaps } from '../../site/site';
import type { SiteFacts } from '../../site/site-facts';
import { routesOfSite } from '../../site/site-paths';
import { groupBy, memoized, oncePer } from '../../support/collections';
import { localeOf, withSlash } from './route-index';

/** A middleware or a server can put a language before every page. Then only the sitemap shows it. */

const mostRoutes = 50_000;

const sectionOf = (path: string): string | undefined => path.split('/', 2)[1];

function routesInLanguages(routes: Route[], { paths }: Sitemaps): Route[] {
  const pages = routes.filter(({ isPage }) => isPage);
  if (pages.some(localeOf)) return [];
  const listed = paths.slice(0, mostRoutes).map((path): Route => ({ path, isPage: true, isFromSitemap: true }));
  const byLanguage = groupBy(listed, localeOf);
  const listsPlainPages = byLanguage.get(undefined)?.some(({ path }) => path !== '/') === true;
  const known = new Set([...pages, ...listed].map(({ path }) => withSlash(path)));
  // A route such as /[...slug] may be what serves the languages, and it serves no other route's page.
  const repeatable = pages.some(({ path }) => path.startsWith('/[')) ? [] : pages;
  const added: Route[] = [];
  for (const [prefix, own] of byLanguage) {
    if (!prefix) continue;
    const inner = own.map(({ path }) => withSlash(path.slice(prefix.length))).filter((path) => path !== '/');
    const copies = inner.filter((path) => known.has(path));
    // Otherwise it is a section with pages of its own.
    if (copies.length === 0 || copies.length * 2 < inner.length) continue;
    // A site that lists its pages only with a language may block the copies without one on purpose.
    const meantOpen = new Set(listsPlainPages ? [] : inner.map(sectionOf));
    if (listsPlainPages) for (const route of own) added.push(route);
    for (const { path, isSlashUnknown } of repeatable.slice(0, Math.max(0, mostRoutes - added.length)))
      if (!known.has(withSlash(prefix + path)) && !meantOpen.has(sectionOf(path)))
        added.push({ path: prefix + path, isPage: true, isSlashUnknown, isFromSitemap: true });
  }
  return added;
}

const merged = oncePer((routes: Route[]) =>
  memoized((sitemaps: Sitemaps): Route[] => {
    const added = routesInLanguages(routes, sitemaps);
    return added.length > 0 ? [...routes, ...added] : routes;
  }),
);

/** The site's routes, and its pages in the languages that only the sitemap shows. */
export function withSitemapLanguages(siteFacts: SiteFacts): Route[] {
  const routes = routesOfSite(siteFacts);
  return siteFacts.sitemaps ? merged(routes)(siteFacts.sitemaps) : routes;
}
