import { groupBy } from '../syntax/collections';
import type { Rule } from '../syntax/groups';
import type { Budget } from './budget';
import { byRank, type Entry } from './entry';
import { Trie } from './trie';

/** Finds the few entries that can match a path. Each is filed under one literal that any matching path must hold. */
export class RuleIndex {
  private readonly byPrefix = new Trie<Entry>();
  private readonly bySegment = new Trie<Entry>();
  private readonly kinds = new Map<boolean, Trie<Entry>>();
  private byPattern: Map<string, Entry[]> | undefined;
  private bySiblings: Map<readonly Rule[], Entry[]> | undefined;

  constructor(readonly entries: readonly Entry[]) {
    const uses = countLiterals(entries);
    for (const entry of entries) {
      const segment = entry.segments && rarestSegment(entry.segments, uses);
      if (segment) this.bySegment.add(segment, entry);
      else this.byPrefix.add(entry.prefix, entry);
    }
    this.byPrefix.sortLists(byRank);
    this.bySegment.sortLists(byRank);
  }

  /** Lists, each in rank order, that between them hold every entry that matches. */
  candidates(path: string, budget: Budget): Entry[][] {
    const lists: Entry[][] = [];
    this.byPrefix.collectPrefixes(path, lists);
    budget.spend(4 + ((path.length + this.bySegment.collectOccurrences(path, lists)) >> 2));
    return lists;
  }

  /** Lists, each in rank order, of the entries of the other kind whose prefix does not rule out a shared path. */
  opposites({ rule, prefix }: Entry): Iterable<Entry[]> {
    let trie = this.kinds.get(!rule.allow);
    if (!trie) {
      this.kinds.set(!rule.allow, (trie = new Trie()));
      for (const entry of this.entries) if (entry.rule.allow !== rule.allow) trie.add(entry.prefix, entry);
      trie.sortLists(byRank);
    }
    return trie.compatibleWith(prefix);
  }

  inGroup(rules: readonly Rule[]): readonly Entry[] {
    this.bySiblings ??= groupBy(this.entries, (entry) => entry.siblings);
    return this.bySiblings.get(rules) ?? [];
  }

  withPattern(pattern: string): readonly Entry[] {
    this.byPattern ??= groupBy(this.entries, (entry) => entry.pattern);
    return this.byPattern.get(pattern) ?? [];
  }
}

function countLiterals(entries: readonly Entry[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { segments } of entries) {
    if (segments) for (const segment of segments) uses.set(segment, (uses.get(segment) ?? 0) + 1);
  }
  return uses;
}

/** Undefined when the prefix is as telling as any later segment. */
function rarestSegment(segments: readonly string[], uses: ReadonlyMap<string, number>): string | undefined {
  let rarest = 0;
  let lowest = Infinity;
  segments.forEach((segment, index) => {
    // A long literal occurs in few paths, so it breaks ties.
    const score = (uses.get(segment) ?? 0) + 1 / (segment.length + 1);
    if (segment && score < lowest) [rarest, lowest] = [index, score];
  });
  // Its first characters are telling enough, and bound the work at each position of a path.
  return rarest > 0 ? segments[rarest]?.slice(0, 64) : undefined;
}
