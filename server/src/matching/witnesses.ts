import { parseRequest } from '../support/urls';
import { asTyped } from '../syntax/escapes';
import type { Reading } from '../syntax/readings';
import type { Budget } from './budget';
import type { Entry } from './entry';
import { intersect } from './glob';
import { countsRule, type Narrowing } from './narrowing';
import { allows, type RuleSet } from './rule-set';
import { isExempt } from './verdict';

/**
 * A witness stands for all the paths of a glob: whatever matches the witness matches each of them.
 * So one look-up answers a question about infinitely many URLs. docs/architecture.md has the argument.
 */

/** Could a crawler send it? Not if URL serialisation would change it. */
function isRequest(witness: string, budget: Budget): boolean {
  if (!/[^\w\-/.?=&*~:;,@!$()+%]|\/(\.|%2e)/i.test(witness)) return true;
  budget.spend(30 + 3 * witness.length);
  const path = asTyped(witness);
  return parseRequest(path)?.path === path;
}

function requestsIn(glob: string, budget: Budget): string[] {
  if (isRequest(glob, budget)) return [glob];
  // These are encoded wherever they stand.
  if (/[ "<>]/.test(glob)) return [];
  // Braces and dot segments do survive in a query, which a wildcard before them can start.
  return [...intersect(glob, '/*?*', budget)].filter((witness) => isRequest(witness, budget));
}

/** Witnesses that between them stand for every request that the entry matches. */
export function witnessesOf(entry: Entry, budget: Budget): string[] {
  const { glob } = entry;
  if (entry.prefix) return requestsIn(glob, budget);
  // Every path starts with a slash, which is either the first wildcard's or the one after it.
  const rooted = glob.startsWith('*/') ? [`/${glob}`, glob.slice(1)] : [`/${glob}`];
  return rooted.flatMap((each) => requestsIn(each, budget));
}

/** The same, for the requests that both `witness` and the entry match. */
export function* sharedWitnesses(witness: string, entry: Entry, budget: Budget): Generator<string> {
  for (const glob of intersect(witness, entry.glob, budget)) yield* requestsIn(glob, budget);
}

/** Requests on which two sets disagree, with the entry that decides in each. */
export interface Difference {
  reading: Reading;
  witness: string;
  own: Entry | undefined;
  other: Entry | undefined;
}

/**
 * A request that `entry` decides in `own`, and on which `other` gives the opposite verdict; undefined if none exists.
 * Pass `isOnlyChange` when `other` is `own` without the entry's rule, which rules out every stronger opposite.
 */
export function disagreement(
  entry: Entry,
  own: RuleSet,
  other: RuleSet,
  budget: Budget,
  isOnlyChange = false,
): Difference | undefined {
  const decides = (witness: string, theirs: Entry | undefined): boolean =>
    isOnlyChange ? !theirs || entry.outranks(theirs) : entry.isSameAs(own.winner(witness, budget));
  const differenceOn = (witness: string, theirs: Entry | undefined): Difference | undefined =>
    allows(theirs) !== entry.rule.allow && !isExempt(own, witness) && decides(witness, theirs)
      ? { reading: own.reading, witness, own: entry, other: theirs }
      : undefined;

  for (const witness of witnessesOf(entry, budget)) {
    const cover = other.winner(witness, budget);
    // If the entry loses here it loses on every path of the witness, so either way this settles them.
    if (allows(cover) !== entry.rule.allow) {
      const difference = differenceOn(witness, cover);
      if (difference) return difference;
      continue;
    }
    let isDecider: boolean | undefined;
    for (const opposite of other.opposites(entry, budget, cover, isOnlyChange ? entry : undefined)) {
      if (!(isDecider ??= decides(witness, cover))) break;
      if (opposite.weight > entry.weight && own.hasTwinOf(opposite, budget)) continue;
      for (const shared of sharedWitnesses(witness, opposite, budget)) {
        const difference = differenceOn(shared, other.winner(shared, budget));
        if (difference) return difference;
      }
    }
  }
  return undefined;
}

/** Most edits leave the rules before and after them alone, and those need no look-up. */
function withoutCommonEnds(one: readonly Entry[], other: readonly Entry[], budget: Budget): [Entry[], Entry[]] {
  const areAlike = (mine?: Entry, theirs?: Entry): boolean =>
    mine?.weight === theirs?.weight && mine?.pattern === theirs?.pattern;
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && areAlike(one[head], other[head])) head++;
  while (head + tail < most && areAlike(one[one.length - 1 - tail], other[other.length - 1 - tail])) tail++;
  budget.spend((one.length + other.length) >> 2);
  return [one.slice(head, one.length - tail), other.slice(head, other.length - tail)];
}

/**
 * One difference for each added or removed rule that changes a verdict, so none exactly when the sets agree on every
 * request. In each, `own` is from `before` and `other` from `after`.
 */
export function* differences(
  before: RuleSet,
  after: RuleSet,
  budget: Budget,
  narrowing: Narrowing = {},
): Generator<Difference> {
  const [old, now] = withoutCommonEnds(before.entries(budget), after.entries(budget), budget);
  for (const entry of old) {
    if (!countsRule(narrowing, entry.rule, false)) continue;
    const difference = !after.hasTwinOf(entry, budget) && disagreement(entry, before, after, budget);
    if (difference) yield difference;
  }
  for (const entry of now) {
    if (!countsRule(narrowing, entry.rule, true)) continue;
    const difference = !before.hasTwinOf(entry, budget) && disagreement(entry, after, before, budget);
    if (difference) yield { ...difference, own: difference.other, other: entry };
  }
}
