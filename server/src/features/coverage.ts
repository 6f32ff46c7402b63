import { cataloguedVisitors, select, visitorsIn, visitorsOf, type Visitor } from '../crawlers/visitor';
import { groupBy, oncePer } from '../syntax/collections';
import type { Document } from '../syntax/document';
import type { Group } from '../syntax/groups';

/** Whom a group binds. */
export interface Coverage {
  named: Visitor[];
  /** Not named anywhere, and documented to follow a token that this group names. */
  fallingBack: Visitor[];
  /** Set for a `*` group: the crawlers that it does not bind. */
  exempt?: Exemptions;
}

interface Exemptions {
  withOwnGroup: Visitor[];
  withFallback: Visitor[];
  ignoringWildcard: Visitor[];
}

const unnamedCrawlers = oncePer((document: Document) => {
  const special = cataloguedVisitors().filter(
    ({ crawler }) => !crawler?.retiredFor && (crawler?.fallsBackTo ?? crawler?.ignoresWildcard),
  );
  const selections = special.map((visitor) => ({ visitor, ...select(document.grouping(visitor.reading), visitor) }));
  return {
    byFallback: groupBy(
      selections.filter(({ via }) => via === 'fallback'),
      ({ token }) => token,
    ),
    ignoringWildcard: selections
      .filter(({ via, visitor }) => via === 'none' && visitor.crawler?.ignoresWildcard)
      .map(({ visitor }) => visitor),
  };
});

const exemptions = oncePer((document: Document): Exemptions => {
  const { byFallback, ignoringWildcard } = unnamedCrawlers(document);
  const wildcardGroups = document.outline.groupsNaming('*');
  const besideWildcard = new Set(wildcardGroups.flatMap(visitorsOf).map(({ token }) => token));
  return {
    withOwnGroup: visitorsIn(document).filter(({ token }) => !besideWildcard.has(token)),
    withFallback: [...byFallback].flatMap(([token, each]) =>
      besideWildcard.has(token) ? [] : each.map(({ visitor }) => visitor),
    ),
    ignoringWildcard,
  };
});

export function coverageOf(document: Document, group: Group): Coverage {
  const visitors = visitorsOf(group);
  const named = visitors.filter(({ token }) => token !== '*');
  const { byFallback } = unnamedCrawlers(document);
  const fallingBack = named.flatMap(({ token }) => byFallback.get(token)?.map(({ visitor }) => visitor) ?? []);
  return { named, fallingBack, exempt: named.length < visitors.length ? exemptions(document) : undefined };
}
