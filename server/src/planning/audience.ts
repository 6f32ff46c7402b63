import { listCrawlers, type Crawler } from '../crawlers/crawler';
import { parseAgents } from '../crawlers/typed-names';
import { bestKnownFirst } from '../crawlers/well-known';
import type { Budget } from '../matching/budget';
import { everyCrawler } from '../matching/compare';
import type { Model } from '../matching/model';
import { blanketBlock, opensNoPage } from '../matching/openness';
import type { RuleSet } from '../matching/rule-set';
import type { RuleRequest } from '../protocol/targets';
import { memoized, uniqueBy } from '../support/collections';
import { expectedVerdicts } from './target';
import type { Confinement } from './turns';

/** Whom a request for rules is about. */
export interface Audience {
  /** Those that must get the verdict. One stands for all that follow a group without being named in it. */
  crawlers: Crawler[];
  /** Those that a request for everyone does not let in. */
  shutOut: Crawler[];
  /** Whether its verdicts may change, be it only because it falls back to one of the crawlers. */
  admits: (after: Model, crawler: Crawler) => boolean;
  confinement: Confinement;
}

/** Where `*` is closed too, a group with openings lists what the site shows. Elsewhere it singles a crawler out. */
function shutOutAmong(model: Model, crawlers: readonly Crawler[], budget: Budget): Crawler[] {
  const isSiteClosed = blanketBlock(model.rulesFor(model.catalogue.crawlerNamed('*')), budget) !== undefined;
  const isShut = memoized((set: RuleSet) => (isSiteClosed ? opensNoPage(set, budget) : !!blanketBlock(set, budget)));
  return crawlers.filter((crawler) => isShut(model.rulesFor(crawler)));
}

function representatives(model: Model, crawlers: readonly Crawler[]): Crawler[] {
  const expected = new Set(expectedVerdicts(model).passing.map(({ crawler }) => crawler.token));
  return uniqueBy(crawlers, (crawler) => {
    const { via, token } = model.selectionFor(crawler);
    return via === 'named' || expected.has(crawler.token) ? crawler : `${crawler.reading.name} ${token}`;
  });
}

function everyoneIn(model: Model): Crawler[] {
  const expected = expectedVerdicts(model).passing.map(({ crawler }) => crawler);
  return uniqueBy([...everyCrawler(model, model), ...expected], ({ token }) => token).filter(
    (crawler) => !crawler.profile?.ignoresWildcard || model.selectionFor(crawler).via !== 'none',
  );
}

export function audienceOf(model: Model, { agents = [], allowed }: RuleRequest, budget: Budget): Audience {
  const isForAll = agents.length === 0;
  const asked = isForAll ? everyoneIn(model) : parseAgents(model.catalogue, agents);
  const shutOut = new Set(isForAll && allowed ? shutOutAmong(model, asked, budget) : []);
  const members = asked.filter((crawler) => !shutOut.has(crawler));
  const tokens = new Set(members.map(({ token }) => token));
  const isShared = memoized(({ groups }: RuleSet) =>
    groups.some((group) => model.catalogue.crawlersOf(group).some(({ token }) => !tokens.has(token))),
  );
  return {
    crawlers: isForAll ? representatives(model, members) : members,
    shutOut: representatives(model, [...shutOut]),
    admits: (after, crawler) => tokens.has(crawler.token) || tokens.has(after.selectionFor(crawler).token),
    confinement: (now, crawler) =>
      tokens.has(now.selectionFor(crawler).token) && !isShared(now.rulesFor(crawler)) ? undefined : members,
  };
}

export function describeShutOut(crawlers: readonly Crawler[]): string[] {
  if (crawlers.length === 0) return [];
  return [
    `A block of the whole site still shuts out ${listCrawlers(bestKnownFirst(crawlers))}. To let a crawler in, name it with --agent.`,
  ];
}

export function describeFollowers(after: Model, reached: readonly Crawler[], asked: readonly Crawler[]): string[] {
  const followers = reached.filter(
    (crawler) => after.selectionFor(crawler).via === 'fallback' && !asked.some(({ token }) => token === crawler.token),
  );
  if (followers.length === 0) return [];
  return [`These have no group of their own, and fall back to one that changes: ${listCrawlers(followers, Infinity)}.`];
}
