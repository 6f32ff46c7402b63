import { listCrawlers, type Crawler } from '../../crawlers/crawler';
import { crawlersServing } from '../../crawlers/purposes';
import { wellKnown } from '../../crawlers/well-known';
import type { Model } from '../../matching/model';
import { crawlersToBlock, without } from '../../planning/policies/names';
import { purposes } from '../../planning/policies/purposes';
import { policiesIn } from '../../planning/policies/stated';
import { planPolicy } from '../../planning/policy';
import type { PolicyPurpose } from '../../protocol/policy';
import { attempt, Refusal } from '../../support/refusal';
import { count, list } from '../../support/wording';
import { valueRange } from '../../syntax/editing/edits';
import type { Check, Fix } from '../check';
import { isNamed, isShutOut } from './standing';

const fewestForAPolicy = 3;

/** Nobody lists this many training crawlers and forgets GPTBot or Google-Extended. Such a site spares that company. */
const fewestToSpareOnPurpose = 6;

interface Gap {
  purpose: PolicyPurpose;
  closed: Crawler[];
  missed: Crawler[];
}

/** Community tokens do not count: many also stand in old lists of pests, which are no AI policy. */
function closedFor(model: Model, purpose: PolicyPurpose): Crawler[] {
  return crawlersServing(model.catalogue, [purpose]).filter(
    (crawler) => crawler.profile?.evidence !== 'community' && isNamed(model, crawler) && isShutOut(model, crawler),
  );
}

function isDecided(model: Model, crawler: Crawler): boolean {
  if (isNamed(model, crawler) || policiesIn(model).stated.some(({ names }) => names.includes(crawler.name)))
    return true;
  const isUnforgettable =
    crawler.token === 'google-extended' ||
    (crawler.profile?.operator === 'OpenAI' && !isNamed(model, model.catalogue.crawlerNamed('GPTBot')));
  return isUnforgettable && closedFor(model, 'ai-training').length >= fewestToSpareOnPurpose;
}

function gapIn(model: Model, purpose: PolicyPurpose): Gap[] {
  const closed = closedFor(model, purpose);
  // A statement says what is meant, and another check holds the rules to it.
  const isStated = policiesIn(model).stated.some(
    ({ names, folders }) => names.includes(purpose) && folders.includes('/'),
  );
  if (closed.length < fewestForAPolicy || isStated) return [];
  const missed = (wellKnown[purpose] ?? [])
    .map((name) => model.catalogue.crawlerNamed(name))
    .filter((crawler) => !isDecided(model, crawler) && !isShutOut(model, crawler));
  return missed.length > 0 ? [{ purpose, closed, missed }] : [];
}

/** The crawlers of the purpose that the file has made up its mind about. */
function decidedIn(model: Model, purpose: PolicyPurpose): Crawler[] {
  const covered = crawlersToBlock(model, [purpose]);
  const hasPartner = covered.some((crawler) => isDecided(model, crawler) && !isShutOut(model, crawler));
  // This token speaks to every company, so it would refuse a partner too.
  return covered.filter(
    (crawler) => isDecided(model, crawler) || (hasPartner && crawler.token === '__usage_ai-training'),
  );
}

/** Whether every text that is served in production has this list, and so needs the same crawlers added to it. */
function isInEveryBranch(model: Model, purpose: PolicyPurpose): boolean {
  const tokensIn = (each: Model): string =>
    decidedIn(each, purpose)
      .map(({ token }) => token)
      .join();
  const own = tokensIn(model);
  return model.variants.every((variant) => gapIn(variant, purpose).length > 0 && tokensIn(variant) === own);
}

function completion(model: Model, { purpose, missed }: Gap): Fix[] {
  const decided = decidedIn(model, purpose);
  const policy = { block: [purpose], allow: [], except: decided.map(({ name }) => name) };
  const plan = attempt(() => planPolicy(model, policy));
  if (plan instanceof Refusal) return [];
  const others = without(crawlersToBlock(model, [purpose]), [...decided, ...missed]).length;
  const whom = [...missed.map(({ name }) => name), ...(others > 0 ? [count(others, 'other token')] : [])];
  const cost = missed.some(({ token }) => token === 'google-extended') ? ': then Gemini stops citing the site' : '';
  const signals = plan.signals.length > 0 ? ', and make the preference lines agree' : '';
  const title = `Block ${list(whom, Infinity)} for ${purposes[purpose].name}${signals}${cost}`;
  // The new group goes at the end of the file, which a branch without the list may share.
  return [{ title, edits: plan.edits, ...(isInEveryBranch(model, purpose) ? {} : { targetRegions: [] }) }];
}

const sample = (tokens: readonly string[]): string =>
  `${tokens.map((token) => `User-agent: ${token}\n`).join('')}Disallow: /\n`;

export const incompleteAiPolicy: Check = {
  code: 'incomplete-ai-policy',
  severities: ['information'],
  hasPlannedFix: true,
  explanation: `Three or more AI crawlers of one purpose are shut out by name, and well-known others of that purpose are
not named at all. Lists of AI crawlers go out of date quickly. A crawler that the file names is taken as decided on,
and so are GPTBot and Google-Extended where a long list leaves them out. It is reported once a file.`,
  fix: 'Block every other token of that purpose, with the edit that an AI policy makes.',
  example: { text: sample(['GPTBot', 'CCBot', 'Google-Extended']), fixed: sample(wellKnown['ai-training'] ?? []) },
  *find({ model }) {
    const gaps = (Object.keys(wellKnown) as PolicyPurpose[]).flatMap((purpose) => gapIn(model, purpose));
    const [gap] = gaps;
    if (!gap) return;
    const { closed, missed, purpose } = gap;
    const [agent] = closed
      .flatMap((crawler) => {
        const { groups } = model.rulesFor(crawler);
        return groups.flatMap(({ agents }) => agents.filter(({ token }) => token === crawler.token));
      })
      .sort((one, other) => one.line.number - other.line.number);
    if (!agent) return;
    yield {
      range: valueRange(agent.line),
      message: `This file blocks ${count(closed.length, 'token')} for ${purposes[purpose].name}, but leaves the site open to ${listCrawlers(missed, 7)}.`,
      fixes: () => gaps.flatMap((each) => completion(model, each)),
    };
  },
};
