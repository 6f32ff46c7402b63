import { cataloguedVisitors, visitorNamed, visitorsIn, type Visitor } from '../crawlers/visitor';
import { first, remembered, uniqueBy } from '../syntax/collections';
import { readings } from '../syntax/readings';
import { Budget } from './budget';
import type { Model } from './model';
import type { RuleSet } from './rule-set';
import { differences, type Difference } from './witnesses';

/** Visitors that follow the same rules as each other, both before and after. */
export interface Cohort {
  visitors: Visitor[];
  before: RuleSet;
  after: RuleSet;
}

export function cohortsOf(before: Model, after: Model, visitors: readonly Visitor[]): Cohort[] {
  const cohorts = new Map<RuleSet, Map<RuleSet, Cohort>>();
  for (const visitor of visitors) {
    const sets = { before: before.rulesFor(visitor), after: after.rulesFor(visitor) };
    const byAfter = remembered(cohorts, sets.before, () => new Map<RuleSet, Cohort>());
    remembered(byAfter, sets.after, () => ({ ...sets, visitors: [] })).visitors.push(visitor);
  }
  return [...cohorts.values()].flatMap((byAfter) => [...byAfter.values()]);
}

/** Everyone whom either version can treat in a way of its own, each with its own reading. */
export function everyVisitor(before: Model, after: Model): Visitor[] {
  const named = [after, before].flatMap(({ document }) => visitorsIn(document));
  return uniqueBy([visitorNamed('*'), ...named, ...cataloguedVisitors()], ({ token }) => token);
}

/** The same, under both readings, with every token that either reading finds in a User-agent line. */
function everyVisitorUnderBothReadings(before: Model, after: Model): Visitor[] {
  const catalogued = cataloguedVisitors().filter(({ crawler }) => crawler?.fallsBackTo ?? crawler?.ignoresWildcard);
  return readings.flatMap((reading) => {
    const named = [before, after].flatMap(({ document }) => [...document.grouping(reading).tokens]);
    const tokens = new Set(['*', ...named, ...catalogued.map(({ token }) => token)]);
    return [...tokens].map((token) => visitorNamed(token, reading));
  });
}

export type Proof = 'same' | 'incomplete' | { cohort: Cohort; difference: Difference };

/** Whether no verdict changes for the visitors: by default any crawler, under either reading. */
export function proveSame(before: Model, after: Model, visitors = everyVisitorUnderBothReadings(before, after)): Proof {
  const budget = Budget.forRequest();
  for (const cohort of cohortsOf(before, after, visitors)) {
    const difference = budget.within(() => first(differences(cohort.before, cohort.after, budget)));
    if (difference) return { cohort, difference };
  }
  return budget.ranOut ? 'incomplete' : 'same';
}
