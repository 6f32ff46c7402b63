import type { Crawler } from '../../crawlers/crawler';
import { Budget } from '../../matching/budget';
import { dependsOnHoles, isCertain } from '../../matching/certainty';
import { exampleDecidedAlike } from '../../matching/examples';
import type { Model } from '../../matching/model';
import { blanketBlock, opennessWithin } from '../../matching/openness';
import type { RuleSet } from '../../matching/rule-set';
import { differences } from '../../matching/witnesses';
import type { AccessLevel, Standing } from '../../protocol/access';
import { first, memoized } from '../../support/collections';
import { lineLabel } from '../../support/wording';
import { hasHole, type Line } from '../../syntax/line';

/** How a crawler fares beside everyone else. */

export interface Rating {
  level: Standing;
  access: AccessLevel | null;
  differs: boolean;
  example?: string;
  /** Why it cannot be told, to follow "because". */
  cause?: string;
}

export function cannotTell(cause: string): Rating {
  return { level: 'cannot-tell', access: null, differs: false, cause };
}

function dependingOn(line: Line): Rating {
  return cannotTell(`the text of ${lineLabel(line)} is known only when the file is served`);
}

const unknownRulesOf = ({ groups }: RuleSet): Line[] =>
  groups.flatMap(({ rules }) => rules.map(({ line }) => line).filter(hasHole));

/** A URL that has this verdict for the crawler, and the opposite for everyone else. */
function contrast(set: RuleSet, wildcard: RuleSet, budget: Budget, only: 'allowed' | 'blocked'): string | undefined {
  const difference = set === wildcard ? undefined : first(differences(wildcard, set, budget, { only }));
  return difference && exampleDecidedAlike(difference.witness, wildcard, set);
}

function rate({ document }: Model, set: RuleSet, wildcard: RuleSet, budget: Budget): Rating {
  const access = opennessWithin(set, budget);
  const blocked = contrast(set, wildcard, budget, 'blocked');
  const allowed = blocked ? undefined : contrast(set, wildcard, budget, 'allowed');
  const differs = (blocked ?? allowed) !== undefined;
  const unknown = unknownRulesOf(set);
  // An unknown Disallow cannot open what is closed, and an unknown rule for one folder cannot close or open the site.
  const mayOpen = unknown.some(({ number }) => document.grouping(set.reading).ruleAt(number)?.allow);
  if (access === 'blocked' && !mayOpen) return { level: 'shut-out', access, differs };
  const isBlanketKnown = !dependsOnHoles(document, set, '/*');
  if (unknown[0] && !isBlanketKnown) return dependingOn(unknown[0]);
  if (blanketBlock(set, budget)) return { level: 'all-but-shut-out', access: 'partly-blocked', differs };
  if (access === 'open' && isCertain(document, set)) return { level: 'open', access, differs };

  const [hole] = set === wildcard ? [] : [...unknown, ...unknownRulesOf(wildcard)];
  if (hole) return dependingOn(hole);
  const level = blocked ? 'further-restricted' : allowed ? 'less-restricted' : 'same-as-everyone';
  return { level, access: 'partly-blocked', differs, example: blocked ?? allowed };
}

/** Rates the crawlers of one rendering. Those with the same rules are rated once. */
export function raterFor(model: Model): (crawler: Crawler) => Rating {
  const [unknownLine] = model.document.unknownLines;
  const budget = Budget.forRequest();
  const ratingOf = memoized(
    (set: RuleSet) =>
      budget.within(() => rate(model, set, model.rulesNaming('*', set.reading), budget)) ??
      cannotTell('the rules overlap in too many ways'),
  );
  return (crawler) => (unknownLine ? dependingOn(unknownLine) : ratingOf(model.rulesFor(crawler)));
}

/** A level stands only if every rendering gives it. */
export function agreed([one, ...others]: readonly Rating[]): Rating {
  const doubt = [one, ...others].find((rating) => rating?.cause);
  if (doubt) return doubt;
  return one && others.every(({ level }) => level === one.level)
    ? one
    : cannotTell('the source can serve several texts, and they disagree');
}
