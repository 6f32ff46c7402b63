import { listCrawlers, type Crawler } from '../../crawlers/crawler';
import type { Budget } from '../../matching/budget';
import { everyCrawler, proveSame } from '../../matching/compare';
import type { Model } from '../../matching/model';
import { blanketBlock } from '../../matching/openness';
import { assertSame } from '../../matching/proof';
import { RuleSet } from '../../matching/rule-set';
import type { Policy } from '../../protocol/policy';
import { groupBy, memoized } from '../../support/collections';
import { Refusal } from '../../support/refusal';
import { lineLabel, list } from '../../support/wording';
import { fields } from '../../syntax/fields';
import { lastAgentOf } from '../../syntax/group-parts';
import { preferenceFields } from '../../syntax/preferences';
import { Draft } from '../draft';
import { effectsOf } from '../effects';
import { placeChanges } from '../placement';
import { findExample } from '../search';
import { allow } from './allowing';
import { assertBlocked, block, notYetBlocked, type BlockingEdit } from './blocking';
import { among, crawlersCalled, crawlersToBlock, crawlersToWrite, tokensAmong, without } from './names';
import { isShutOutOf, partFor, rulesToGive, wildcardRulesFor } from './reopening';
import { wronglyAllowed } from './reopening-proof';
import { type PolicyScope } from './scope';
import { addSignals, agreeSignals, signalsGained } from './signals';
import { withdraw } from './withdrawing';

/** A policy carried out on a draft, and the proof of it. */

export interface PolicyOutcome {
  draft: Draft;
  toBlock: Crawler[];
  toAllow: Crawler[];
  /** Those of them for which something had to change. */
  blocked: Crawler[];
  allowed: Crawler[];
  lifted: BlockingEdit['lifted'];
  /** Those to allow that rules of their own still keep from URLs that everyone else may fetch. */
  restricted: Crawler[];
  /** Those whose stated block is taken back, and that other rules keep out all the same. */
  stuck: Crawler[];
  /** The preference lines that it wrote. */
  signals: string[];
}

function howToOpen(model: Model, crawler: Crawler): string {
  const { document } = model;
  const merged = wildcardRulesFor(model, crawler).groups.find((group) => {
    const [own, next] = [group.agents.find(({ token }) => token === '*'), lastAgentOf(group)];
    return (
      own && document.lines.slice(own.line.number, next.line.number).some((line) => line.field !== fields.userAgent)
    );
  });
  return merged
    ? `The group for * has no Allow or Disallow, so it runs into the one on ${lineLabel(lastAgentOf(merged).line)} and takes its rules. End it with "Disallow:" first.`
    : 'Either lift the block for *, which opens it to everyone, or write these crawlers a group of their own by hand.';
}

/** Allowing opens nothing that both `*` and Googlebot are kept from. */
function assertOpenable(model: Model, stuck: readonly Crawler[], { folders }: PolicyScope): void {
  const [crawler] = stuck;
  if (!crawler) return;
  const reason = blanketBlock(wildcardRulesFor(model, crawler))
    ? 'Googlebot has no way in that could be copied'
    : 'allowing opens nothing that * blocks';
  throw new Refusal(
    `The rules of * close ${list(folders) || 'the site'}, and ${reason}, so ${listCrawlers(stuck)} would stay shut out. ${howToOpen(model, crawler)}`,
  );
}

function stuckAmong(model: Model, crawlers: readonly Crawler[], { patterns }: PolicyScope, budget: Budget): Crawler[] {
  const isClosed = memoized((set: RuleSet) => !findExample(set, true, patterns, [], budget));
  return crawlers.filter((crawler) => isClosed(model.rulesFor(crawler)) && isClosed(rulesToGive(model, crawler)));
}

function isRestricted(model: Model, crawler: Crawler, { patterns }: PolicyScope, budget: Budget): boolean {
  const [own, wildcard] = [model.rulesFor(crawler), rulesToGive(model, crawler)];
  return (
    own !== wildcard &&
    patterns.some((pattern) => wronglyAllowed(partFor(pattern, crawler), own, wildcard, own, budget))
  );
}

function letIn(
  start: Draft,
  toAllow: Crawler[],
  scope: PolicyScope,
  budget: Budget,
): Pick<PolicyOutcome, 'draft' | 'allowed' | 'stuck'> {
  const withdrawn = scope.withdrawn.flatMap(({ crawlers }) => crawlers);
  const stuck = stuckAmong(start.model, toAllow, scope, budget);
  if (among(toAllow, withdrawn).length === 0) assertOpenable(start.model, stuck, scope);
  let draft = start;
  const changed: Crawler[] = [];
  for (const { folder, crawlers } of scope.withdrawn.filter((each) => each.folder !== '/')) {
    const step = withdraw(draft, among(toAllow, crawlers), folder, budget);
    draft = step.draft;
    changed.push(...step.changed);
  }
  const opening = allow(draft, scope.onlyWithdraws ? [] : toAllow, scope.patterns, budget);
  const { model } = opening.draft;
  return {
    draft: opening.draft,
    allowed: among(toAllow, [...changed, ...opening.changed]),
    stuck: scope.onlyWithdraws
      ? toAllow.filter((crawler) => isShutOutOf(model, crawler, scope.patterns, budget))
      : stuckAmong(model, stuck, scope, budget),
  };
}

function carryOut(start: Draft, policy: Policy, scope: PolicyScope, budget: Budget): PolicyOutcome {
  const { model } = start;
  const { catalogue } = model;
  // A token overrules its purpose.
  const spared = (names: string[]): Crawler[] => [
    ...scope.partners,
    ...crawlersCalled(catalogue, tokensAmong(catalogue, names)),
  ];
  const toAllow = without(crawlersToWrite(model, policy.allow), spared(policy.block));
  const toBlock = without(crawlersToBlock(model, policy.block), spared(policy.allow));
  const opening = letIn(start, toAllow, scope, budget);
  const blocked = notYetBlocked(model, toBlock, scope, budget);
  const { draft: unsignalled, lifted } = block(opening.draft, toBlock, scope, budget);
  let draft = agreeSignals(unsignalled, policy, scope);
  if (policy.signal) draft = addSignals(draft, policy, scope);
  const signals = signalsGained(unsignalled.model, draft.model);
  const restricted = [...groupBy(without(toAllow, opening.stuck), (crawler) => draft.model.rulesFor(crawler)).values()]
    .filter(([crawler]) => isRestricted(draft.model, crawler, scope, budget))
    .flat();
  return { ...opening, draft, toBlock, toAllow, blocked, restricted, lifted, signals };
}

/** Crawlers that take their rules from another's group, as Googlebot-Image does. */
function followersOf(model: Model, leaders: readonly Crawler[]): Crawler[] {
  const tokens = leaders.map(({ token }) => token);
  return model.catalogue.crawlers.filter((crawler) => {
    const { via, token } = model.selectionFor(crawler);
    return via === 'fallback' && tokens.includes(token);
  });
}

function assertProven(before: Model, outcome: PolicyOutcome, scope: PolicyScope, budget: Budget): void {
  const { draft, toBlock, blocked, allowed } = outcome;
  const after = draft.model;
  assertBlocked(after, toBlock, scope, budget);
  const others = without(everyCrawler(before, after), [...blocked, ...allowed]);
  assertSame(proveSame(before, after, others, preferenceFields));
  assertSame(proveSame(before, after, scope.partners));
  const regions = scope.patterns.map((pattern) => ({ pattern, allowed: true }));
  const [stray] = scope.folders.length > 0 ? effectsOf(before, after, regions, budget).sideEffects : [];
  if (stray) {
    throw new Refusal(
      `The edit would also change whether ${listCrawlers(stray.crawlers)} may fetch ${stray.example}, so the file is left as it is.`,
    );
  }
}

export function provenOutcome(start: Draft, policy: Policy, scope: PolicyScope, budget: Budget): PolicyOutcome {
  const { model } = start;
  let outcome = carryOut(start, policy, scope, budget);
  // A partner that would be told something new, as by a Content-Signal for `*`, first gets a copy of its group. So does a
  // crawler that would be blocked only because it falls back to one that is.
  const spared = [...scope.partners, ...without(followersOf(outcome.draft.model, outcome.blocked), outcome.toBlock)];
  const touched = spared.filter((partner) => proveSame(model, outcome.draft.model, [partner]) !== 'same');
  if (touched.length > 0) {
    const moves = touched.map((partner) => ({ crawlers: [partner], removed: [], added: [], isMove: true as const }));
    const apart = placeChanges(start, moves, { mayAffect: () => spared });
    outcome = carryOut(apart, policy, scope, budget);
  }
  outcome.allowed.push(
    ...without(
      [...followersOf(model, outcome.allowed), ...followersOf(outcome.draft.model, outcome.allowed)],
      [...scope.partners, ...outcome.allowed, ...outcome.blocked],
    ),
  );
  assertProven(model, outcome, scope, budget);
  return outcome;
}
