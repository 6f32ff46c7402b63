import type { Rule } from '../syntax/groups';
import type { Line } from '../syntax/line';
import { readings } from '../syntax/readings';
import type { Budget } from './budget';
import { entriesOf, type Entry } from './entry';
import type { Model } from './model';
import type { RuleSet } from './rule-set';
import { isExempt } from './verdict';
import { disagreement, witnessesOf } from './witnesses';

/** A claim about a rule holds for every agent of its group, under both readings. */

export interface Defeat {
  by: Entry;
  witness: string;
  set: RuleSet;
}

/** Calls `holds` for each pattern of the line in each set that has it, until one fails. */
function holdsEverywhere(model: Model, line: Line, holds: (entry: Entry, set: RuleSet) => boolean): boolean {
  let isInSomeSet = false;
  for (const reading of readings) {
    const rule = model.document.grouping(reading).ruleAt(line.number);
    if (!rule) continue;
    const entries = entriesOf(rule, reading);
    for (const set of model.setsAt(line.number, reading)) {
      isInSomeSet = true;
      if (!entries.every((entry) => holds(entry, set))) return false;
    }
  }
  return isInSomeSet;
}

/** What wins instead on each of its witnesses, or undefined if the rule decides some request. */
export function defeatsOf(model: Model, { line }: Rule, budget: Budget): Defeat[] | undefined {
  const defeats: Defeat[] = [];
  const losesEverywhere = holdsEverywhere(model, line, (entry, set) =>
    witnessesOf(entry, budget).every((witness) => {
      if (isExempt(set, witness)) return true;
      const by = set.winner(witness, budget);
      if (!by || by.rule.line.number === line.number) return false;
      // The loss of Google's extra pattern is not what the author needs to hear about.
      if (!entry.isExtra) defeats.push({ by, witness, set });
      return true;
    }),
  );
  return losesEverywhere ? defeats : undefined;
}

/**
 * Whether no verdict changes without the rule, once the lines in `removed` have gone too. If so, the entries that
 * decide in its place: none where the default, allowed, takes over.
 */
export function coversOf(
  model: Model,
  { line }: Rule,
  budget: Budget,
  removed: ReadonlySet<number> = new Set(),
): Entry[] | undefined {
  const covers: Entry[] = [];
  const isRedundant = holdsEverywhere(model, line, (entry, whole) => {
    const set = removed.size > 0 ? whole.only(({ rule }) => !removed.has(rule.line.number)) : whole;
    const without = set.only(({ rule }) => rule.line.number !== line.number);
    if (disagreement(entry, set, without, budget, true)) return false;
    for (const witness of witnessesOf(entry, budget)) {
      const cover = without.winner(witness, budget);
      if (cover) covers.push(cover);
    }
    return true;
  });
  return isRedundant ? covers : undefined;
}
