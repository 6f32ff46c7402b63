import type { Group, Rule } from '../syntax/groups';
import type { Reading } from '../syntax/readings';
import { Budget } from './budget';
import { byRank, entriesOf, type Entry } from './entry';
import { RuleIndex } from './rule-index';

type Filter = (entry: Entry) => boolean;

const unlimited = Budget.unlimited();

/** The rules that bind a crawler: a view of an index that other sets may share. Paths are in the reading's spelling. */
export class RuleSet {
  constructor(
    readonly reading: Reading,
    readonly groups: readonly Group[],
    private readonly getIndex: () => RuleIndex,
    private readonly filter?: Filter,
  ) {}

  /** A set with an index of its own, for rules that are not in a file yet. */
  static of(reading: Reading, rules: readonly Rule[]): RuleSet {
    const index = new RuleIndex(rules.flatMap((rule) => entriesOf(rule, reading)));
    return new RuleSet(reading, [], () => index);
  }

  only(keep: Filter): RuleSet {
    const { filter } = this;
    return new RuleSet(
      this.reading,
      this.groups,
      this.getIndex,
      filter ? (entry) => filter(entry) && keep(entry) : keep,
    );
  }

  /** The one matcher: the entry that decides `path`. */
  winner(path: string, budget = unlimited): Entry | undefined {
    let best: Entry | undefined;
    const lists = this.getIndex().candidates(path, budget);
    // Longer keys come last and tend to win, which ends the other lists at their first entry.
    for (let index = lists.length - 1; index >= 0; index--) {
      for (const entry of lists[index] as Entry[]) {
        if (best && !entry.outranks(best)) break;
        budget.spend(entry.segments ? 2 + (path.length >> 5) : 1);
        if (this.includes(entry) && entry.matches(path)) best = entry;
      }
    }
    return best;
  }

  /** Every entry that matches, the winner first. */
  matching(path: string): Entry[] {
    const candidates = this.getIndex().candidates(path, unlimited).flat();
    return candidates.filter((entry) => this.includes(entry) && entry.matches(path)).sort(byRank);
  }

  /** In file order. */
  *entries(budget = unlimited): Generator<Entry> {
    const index = this.getIndex();
    if (!this.filter || this.groups.length === 0) yield* index.entries.filter((entry) => this.includes(entry));
    else {
      for (const { rules } of this.groups) {
        budget.spend(rules.length);
        for (const entry of index.inGroup(rules)) if (this.includes(entry)) yield entry;
      }
    }
  }

  /** Entries of the other kind that may share a path with `entry` and rank between `floor` and `ceiling`. */
  *opposites(entry: Entry, budget: Budget, floor?: Entry, ceiling?: Entry): Generator<Entry> {
    for (const list of this.getIndex().opposites(entry)) {
      budget.spend(3);
      for (let at = ceiling ? firstBelow(list, ceiling) : 0; at < list.length; at++) {
        const other = list[at] as Entry;
        if (floor && !other.outranks(floor)) break;
        budget.spend(1);
        if (this.includes(other)) yield other;
      }
    }
  }

  /** Whether it holds an entry of the same kind and pattern, from whichever line. */
  hasTwinOf({ pattern, weight }: Entry, budget: Budget): boolean {
    return this.getIndex()
      .withPattern(pattern)
      .some((entry) => {
        budget.spend(1);
        return entry.weight === weight && this.includes(entry);
      });
  }

  private includes(entry: Entry): boolean {
    return !this.filter || this.filter(entry);
  }
}

function firstBelow(list: readonly Entry[], ceiling: Entry): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ceiling.outranks(list[middle] as Entry)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** No matching rule means allowed. */
export function allows(winner: Entry | undefined): boolean {
  return winner?.rule.allow ?? true;
}
