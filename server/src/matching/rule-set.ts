import { firstWhere } from '../support/collections';
import type { Group, Rule } from '../syntax/groups';
import type { Reading } from '../syntax/readings';
import { Budget } from './budget';
import { byRank, entriesOf, type Entry } from './entry';
import { RuleIndex } from './rule-index';

type Filter = (entry: Entry) => boolean;

const unlimited = Budget.unlimited();

/** Keeps the best entry that matches, of all the lists that it is given. A look-up then builds no list of lists. */
class Contest {
  best: Entry | undefined = undefined;

  constructor(
    private readonly path: string,
    private readonly budget: Budget,
    private readonly except: Rule | undefined,
    private readonly filter: Filter | undefined,
  ) {}

  push(list: Entry[]): void {
    const { path, filter } = this;
    for (const entry of list) {
      if (this.best && !entry.outranks(this.best)) break;
      this.budget.spend(entry.segments ? 2 + (path.length >> 5) : 1);
      if (entry.rule !== this.except && entry.matches(path) && (!filter || filter(entry))) this.best = entry;
    }
  }
}

/** The rules that bind a crawler: a view of an index that other sets may share. Paths are in the reading's spelling. */
export class RuleSet {
  /** The last verdict, kept by `decide`. */
  latest: { path: string; allowed: boolean; rule: Rule | undefined } | undefined = undefined;
  private compared: { other: RuleSet; isSame: boolean } | undefined = undefined;
  private built: RuleIndex | undefined = undefined;

  constructor(
    readonly reading: Reading,
    readonly groups: readonly Group[],
    private readonly buildIndex: () => RuleIndex,
    private readonly filter?: Filter,
  ) {}

  /** A set with an index of its own, for rules that do not stand together in a file. */
  static of(reading: Reading, rules: readonly Rule[]): RuleSet {
    return new RuleSet(reading, [], () => new RuleIndex(rules.flatMap((rule) => entriesOf(rule, reading))));
  }

  get index(): RuleIndex {
    return (this.built ??= this.buildIndex());
  }

  only(keep: Filter): RuleSet {
    const { filter } = this;
    return new RuleSet(
      this.reading,
      this.groups,
      () => this.index,
      filter ? (entry) => filter(entry) && keep(entry) : keep,
    );
  }

  /** It names the same winner on an entry's own prefix or glob, if that entry's rule is the exception, and sooner. */
  get rivals(): RuleSet {
    return new RuleSet(this.reading, this.groups, () => this.index.rivals, this.filter);
  }

  /** The one matcher: the entry that decides `path`, or would if the rule `except` were not there. */
  winner(path: string, budget = unlimited, except?: Rule): Entry | undefined {
    return this.index.collect(path, budget, new Contest(path, budget, except, this.filter)).best;
  }

  /** Every entry that matches, the winner first. */
  matching(path: string): Entry[] {
    const candidates = [...new Set(this.index.collect<Entry[][]>(path, unlimited, []))].flat();
    return candidates.filter((entry) => this.includes(entry) && entry.matches(path)).sort(byRank);
  }

  /** In file order. */
  entries(budget = unlimited): readonly Entry[] {
    const { index, filter, groups } = this;
    if (!filter) return index.entries;
    const entries = groups.length > 0 ? groups.flatMap((group) => index.onLines(group)) : index.entries;
    budget.spend(entries.length + groups.length);
    return entries.filter(filter);
  }

  /** True of two readings' sets where nothing in them is read differently. */
  hasSameRulesAs(other: RuleSet | undefined): boolean {
    if (other?.groups.length !== this.groups.length || this.groups.length === 0) return false;
    // It is asked once a rule, and a set can have thousands of groups.
    if (this.compared?.other !== other) {
      const isSame =
        this.groups.every(({ rules }, at) => rules === other.groups[at]?.rules) && this.index === other.index;
      this.compared = { other, isSame };
    }
    return this.compared.isSame;
  }

  /** Entries of the other kind that may share a path with `entry` and rank between `floor` and `ceiling`. */
  *opposites(entry: Entry, budget: Budget, floor?: Entry, ceiling?: Entry): Generator<Entry> {
    for (const list of this.index.opposites(entry)) {
      budget.spend(3);
      for (let at = ceiling ? firstWhere(list, (other) => ceiling.outranks(other)) : 0; at < list.length; at++) {
        const other = list[at] as Entry;
        if (floor && !other.outranks(floor)) break;
        budget.spend(1);
        if (this.includes(other)) yield other;
      }
    }
  }

  /** Whether it holds an entry of the same kind and pattern, from whichever line. */
  hasTwinOf(entry: Entry, budget: Budget): boolean {
    return this.index.collect<Entry[][]>(entry.glob, budget, []).some((list) => {
      for (let at = firstWhere(list, ({ weight }) => weight <= entry.weight); list[at]?.weight === entry.weight; at++) {
        const other = list[at] as Entry;
        budget.spend(1);
        if (other.pattern === entry.pattern && this.includes(other)) return true;
      }
      return false;
    });
  }

  private includes(entry: Entry): boolean {
    return !this.filter || this.filter(entry);
  }
}

/** No matching rule means allowed. */
export function allows(winner: Entry | undefined): boolean {
  return winner?.rule.allow ?? true;
}
