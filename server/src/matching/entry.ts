import type { Rule } from '../syntax/groups';
import type { Reading } from '../syntax/readings';
import { globOf, matchesSegments, segmentsOf, standsAt } from './glob';

/** One pattern of a rule, ready to match. A rule has none, one, or two with Google's index-page extra. */
export class Entry {
  /** The literal text that every matching path starts with. */
  readonly prefix: string;
  /** Missing when the prefix is the whole condition. */
  readonly segments: readonly string[] | undefined;
  /** The longer pattern wins, then Allow. */
  readonly weight: number;
  private readonly knownGlob: string | undefined;

  constructor(
    readonly rule: Rule,
    readonly pattern: string,
    /** The line at which its group starts. */
    readonly group: number,
  ) {
    const hasWildcard = pattern.includes('*') || pattern[pattern.length - 1] === '$';
    this.knownGlob = hasWildcard ? globOf(pattern) : undefined;
    const segments = this.knownGlob === undefined ? undefined : segmentsOf(this.knownGlob);
    this.prefix = segments?.[0] ?? pattern;
    this.segments = segments?.length === 2 && segments[1] === '' ? undefined : segments;
    this.weight = pattern.length * 2 + (rule.allow ? 1 : 0);
  }

  get glob(): string {
    return this.knownGlob ?? `${this.pattern}*`;
  }

  /** Google derived it from an `Allow` of an index page. */
  get isExtra(): boolean {
    return this.pattern !== this.rule.pattern;
  }

  matches(path: string): boolean {
    return this.segments ? matchesSegments(this.segments, path) : standsAt(path, 0, this.prefix);
  }

  isSameAs(other: Entry | undefined): boolean {
    return other?.rule === this.rule && other.pattern === this.pattern;
  }

  outranks(other: Entry): boolean {
    return byRank(this, other) < 0;
  }
}

/** Sorts the winner first. Among equals the earlier line decides. */
export function byRank(one: Entry, other: Entry): number {
  return other.weight - one.weight || one.rule.line.number - other.rule.line.number;
}

/** The pattern that Google adds for `Allow: /d/index.html`. */
export function indexPageExtra({ allow, pattern }: Rule): string | undefined {
  const slash = allow ? pattern.lastIndexOf('/') : -1;
  return slash >= 0 && pattern.startsWith('/index.htm', slash) ? `${pattern.slice(0, slash + 1)}$` : undefined;
}

/** `group` is the line at which the rule's group starts. */
export function addEntries(entries: Entry[], rule: Rule, reading: Reading, group = -1): void {
  const { pattern } = rule;
  // A pattern with any other start can match no path.
  if (pattern[0] !== '/' && pattern[0] !== '*') return;
  entries.push(new Entry(rule, pattern, group));
  const extra = reading.indexPageAllowsFolder ? indexPageExtra(rule) : undefined;
  if (extra) entries.push(new Entry(rule, extra, group));
}

export function entriesOf(rule: Rule, reading: Reading): Entry[] {
  const entries: Entry[] = [];
  addEntries(entries, rule, reading);
  return entries;
}
