import { brandNamed } from '../../crawlers/brands';
import type { Crawler } from '../../crawlers/crawler';
import { select } from '../../crawlers/selection';
import type { Model } from '../../matching/model';
import { groupBy, oncePer } from '../../support/collections';
import type { Group } from '../../syntax/groups';

/** Whom a group binds. */
export interface Coverage {
  named: Crawler[];
  /** Not named anywhere, and documented to follow a token that this group names. */
  fallingBack: Crawler[];
  /** Set for a `*` group: the crawlers that it does not bind. */
  exempt?: Exemptions;
}

interface Exemptions {
  withOwnGroup: Crawler[];
  withFallback: Crawler[];
  ignoringWildcard: Crawler[];
}

const unnamedCrawlers = oncePer(({ catalogue, document }: Model) => {
  const special = catalogue.crawlers.filter(
    ({ profile }) => !profile?.retiredFor && (profile?.fallsBackTo ?? profile?.ignoresWildcard),
  );
  const selections = special.map((crawler) => ({ crawler, ...select(document.grouping(crawler.reading), crawler) }));
  return {
    byFallback: groupBy(
      selections.filter(({ via }) => via === 'fallback'),
      ({ token }) => token,
    ),
    ignoringWildcard: selections
      .filter(
        ({ via, crawler }) =>
          via === 'none' && crawler.profile?.ignoresWildcard && crawler.profile.purpose !== 'ai-control',
      )
      .map(({ crawler }) => crawler),
  };
});

/** Whom no `*` group binds, unless it names them too. */
const exemptions = oncePer((model: Model): Exemptions => {
  const { byFallback, ignoringWildcard } = unnamedCrawlers(model);
  return {
    withOwnGroup: model.catalogue.crawlersIn(model.document).filter((crawler) => isCrawler(model, crawler)),
    withFallback: [...byFallback.values()].flatMap((each) => each.map(({ crawler }) => crawler)),
    ignoringWildcard,
  };
});

function exemptionsBeside(model: Model, covered: readonly Crawler[]): Exemptions {
  const all = exemptions(model);
  if (covered.length === 0) return all;
  const tokens = new Set(covered.map(({ token }) => token));
  const others = (crawlers: Crawler[]): Crawler[] => crawlers.filter(({ token }) => !tokens.has(token));
  return { ...all, withOwnGroup: others(all.withOwnGroup), withFallback: others(all.withFallback) };
}

export function countOf({ withOwnGroup, withFallback, ignoringWildcard }: Exemptions): number {
  return withOwnGroup.length + withFallback.length + ignoringWildcard.length;
}

/** A company's name is no crawler, whatever group it stands in. */
const isCrawler = ({ catalogue }: Model, { name, token }: Crawler): boolean =>
  token !== '*' && !brandNamed(catalogue, name)?.isConfirmed;

export function coverageOf(model: Model, group: Group): Coverage {
  const crawlers = model.catalogue.crawlersOf(group);
  const named = crawlers.filter((crawler) => isCrawler(model, crawler));
  const { byFallback } = unnamedCrawlers(model);
  const fallingBack = named.flatMap(({ token }) => byFallback.get(token)?.map(({ crawler }) => crawler) ?? []);
  const exempt = crawlers.some(({ token }) => token === '*')
    ? exemptionsBeside(model, [...named, ...fallingBack])
    : undefined;
  return { named, fallingBack, exempt };
}
