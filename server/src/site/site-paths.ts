import type { Model } from '../matching/model';
import { decide } from '../matching/verdict';
import { memoized, oncePer, uniqueBy } from '../support/collections';
import { readablePath } from '../support/urls';
import { clip, count } from '../support/wording';
import type { Rule } from '../syntax/groups';
import { google } from '../syntax/readings';
import { noFiles, type Route } from './site';
import type { SiteFacts } from './site-facts';

const mergedRoutes = oncePer((ofSource: Route[]) =>
  memoized((ofBuild: Route[]) => uniqueBy([...ofSource, ...ofBuild], ({ path }) => path.replace(/\/$/, ''))),
);

/** The routes of the project's source, and the pages of its build that they do not name. */
export function routesOfSite({ project, files }: SiteFacts): Route[] {
  return mergedRoutes(project?.routes ?? noFiles.routes)(files?.routes ?? noFiles.routes);
}

/** Every path that the site is known to have. A dynamic route stands for what comes before its first parameter. */
export const knownPaths = oncePer(({ project, files, sitemaps }: SiteFacts): string[] => {
  const routes = (project?.routes ?? []).map(({ path }) => path.split('[', 1)[0] ?? '');
  return [...new Set([...routes, ...(files?.paths ?? []), ...(sitemaps?.paths ?? [])])];
});

/** For a rule's hover: the project's routes that it decides, as a sentence of plain text. */
export function describeRoutes(model: Model, { project }: SiteFacts, rule: Rule): string | undefined {
  const sets = model.setsAt(rule.line.number, google);
  const [first, ...others] = (project?.routes ?? [])
    .filter(({ path }) => sets.some((set) => decide(set, path).rule?.line.number === rule.line.number))
    .sort((one, other) => one.path.length - other.path.length);
  if (!first) return undefined;
  const more = others.length > 0 ? ` and ${count(others.length, 'more route')}` : '';
  return `It ${rule.allow ? 'allows' : 'blocks'} ${more ? '' : 'the route '}${clip(readablePath(first.path))}${more}.`;
}
