import { firstWhere, groupBy, remembered } from '../support/collections';
import type { Group } from '../syntax/groups';
import type { Budget } from './budget';
import { byRank, type Entry } from './entry';
import { possibleRivals } from './rivals';
import { Trie, type Collector } from './trie';

/** Finds the few entries that can match a path. Each is filed under its prefix, and under a later literal if it has one. */
export class RuleIndex {
  private readonly byPrefix: Trie<Entry>;
  private readonly bySegment: Trie<Trie<Entry>>;
  private readonly kinds = new Map<boolean, Trie<Entry>>();
  private ofRivals: RuleIndex | undefined = undefined;

  /** `entries` are in file order. */
  constructor(readonly entries: readonly Entry[]) {
    const plain: Entry[] = [];
    const wildcards: Entry[] = [];
    for (const entry of entries) (entry.segments ? wildcards : plain).push(entry);
    const uses = countLiterals(wildcards);
    const bySegment = groupBy(wildcards, ({ segments = [] }) => rarestSegment(segments, uses));
    this.byPrefix = trieByPrefix(plain.concat(bySegment.get('') ?? []));
    bySegment.delete('');
    this.bySegment = new Trie(
      [...bySegment.values()].map((entries) => trieByPrefix(entries)),
      [...bySegment.keys()],
    );
  }

  get rivals(): RuleIndex {
    return (this.ofRivals ??= this.entries.length < 2_000 ? this : new RuleIndex(possibleRivals(this.entries)));
  }

  /** Gives `lists` some lists, each in rank order, that between them hold every entry that matches. */
  collect<Lists extends Collector<Entry>>(path: string, budget: Budget, lists: Lists): Lists {
    const found: Trie<Entry>[][] = [];
    let steps = 8 + path.length + 2 * this.bySegment.collectOccurrences(path, found);
    // A literal that occurs in the path more than once is found each time.
    for (const tries of found.length > 8 ? new Set(found) : found)
      for (const trie of tries) steps += 2 * trie.collectPrefixes(path, lists);
    this.byPrefix.collectPrefixes(path, lists);
    budget.spend(steps >> 1);
    return lists;
  }

  /** Lists, each in rank order, of the entries of the other kind whose prefix does not rule out a shared path. */
  opposites(entry: Entry): Iterable<Entry[]> {
    const allow = !entry.rule.allow;
    const trie = remembered(this.kinds, allow, () =>
      trieByPrefix(
        this.entries.filter(({ rule }) => rule.allow === allow),
        0,
      ),
    );
    return trie.compatibleWith(entry.prefix);
  }

  onLines({ start, end }: Pick<Group, 'start' | 'end'>): readonly Entry[] {
    const from = (lineNumber: number): number => firstWhere(this.entries, ({ rule }) => rule.line.number >= lineNumber);
    return this.entries.slice(from(start), from(end));
  }
}

function trieByPrefix(entries: readonly Entry[], mostLumped = 4): Trie<Entry> {
  const prefixes = entries.map(({ prefix }) => prefix);
  return new Trie(entries, prefixes, byRank, mostLumped);
}

/** Only where there is a choice between literals. */
function countLiterals(entries: readonly Entry[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { segments = [] } of entries) {
    if (segments.length < 3 || !segments[2]) continue;
    for (const segment of segments.slice(1)) uses.set(segment, (uses.get(segment) ?? 0) + 1);
  }
  return uses;
}

/** The most telling literal after the prefix. Empty if there is none. */
function rarestSegment(segments: readonly string[], uses: ReadonlyMap<string, number>): string {
  // A long literal occurs in few paths, so it breaks ties.
  const scoreOf = (segment: string): number => (uses.get(segment) ?? 0) + 1 / segment.length;
  let rarest = segments[1] ?? '';
  for (let at = 2; at < segments.length; at++) {
    const segment = segments[at];
    if (segment && scoreOf(segment) < scoreOf(rarest)) rarest = segment;
  }
  // Its first characters are telling enough, and bound the work at each position of a path.
  return rarest.slice(0, 64);
}
