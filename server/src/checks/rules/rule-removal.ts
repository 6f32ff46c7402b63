import { oncePer } from '../../support/collections';
import type { Document } from '../../syntax/document';
import { hasOnlyRules, ownLinesOf } from '../../syntax/editing/group-edits';
import type { Group, Rule } from '../../syntax/groups';
import type { Line } from '../../syntax/line';
import { readings, rfc9309 } from '../../syntax/readings';
import type { CheckContext, DraftFinding, Fix } from '../check';
import { groupRemoval, rulesRemoval, safeUnlessCommented } from '../removal-fixes';

type Removal = Pick<DraftFinding, 'safeFix' | 'fixes'>;

/** Keeps the safe fixes of one run safe together: it knows which rules the earlier ones remove. */
class RuleRemoval {
  readonly removed = new Set<number>();
  private readonly remaining = new Map<Group, number>();

  constructor(private readonly context: CheckContext) {}

  /** Undefined if the rule is the last that its group would have. */
  remove(line: Line): Removal | undefined {
    const { document } = this.context;
    const groups = this.groupsOf(line);
    if (groups.some((group) => this.rulesLeft(group) < 2)) return undefined;
    for (const group of groups) this.remaining.set(group, this.rulesLeft(group) - 1);
    this.removed.add(line.number);
    return safeUnlessCommented(document, [line], () => rulesRemoval(document, [line], 'this rule'));
  }

  /** For a group's only rule, when other groups name each of its agents. */
  removeWithGroup(line: Line): Removal | undefined {
    const { document } = this.context;
    const [group, twin] = this.groupsOf(line);
    const isSimple = (each: Group): boolean => each.rules.length === 1 && hasOnlyRules(document, each);
    if (!group || twin?.start !== group.start || !isSimple(group) || !isSimple(twin)) return undefined;
    this.removed.add(line.number);
    return safeUnlessCommented(document, ownLinesOf(document, group), () => groupRemoval(document, group));
  }

  private rulesLeft(group: Group): number {
    return this.remaining.get(group) ?? group.rules.length;
  }

  private groupsOf({ number }: Line): Group[] {
    return readings
      .map((reading) => this.context.document.grouping(reading).groupAt(number))
      .filter((group) => group !== undefined);
  }
}

export const ruleRemoval = oncePer((context: CheckContext) => new RuleRemoval(context));

/** For a rule that Fix All must leave to its author. */
export function manualRemoval(document: Document, { line }: Rule): Fix {
  return rulesRemoval(document, [line], 'this rule, which has no effect');
}

const versionedTokensOf = oncePer(({ agents }: Group): Set<string> => {
  const plain = new Set(agents.map(({ line }) => line.value.toLowerCase()));
  return new Set(agents.map(({ token }) => token).filter((token) => !plain.has(token)));
});

/**
 * Whether the rule on `line` may be called needless because of the one on `other`. Not if that is itself a mistake, or
 * if its group adds a version to a name that this group spells plainly: strict crawlers find only the plain one.
 */
export function canStandIn({ document, isAccountedFor, budget }: CheckContext, other: Line, line: Line): boolean {
  if (isAccountedFor(other)) return false;
  const grouping = document.grouping(rfc9309);
  const [own, theirs] = [grouping.groupAt(line.number), grouping.groupAt(other.number)];
  if (!own || !theirs || own === theirs || versionedTokensOf(theirs).size === 0) return true;
  const isSpelledAlike = (): boolean => {
    budget.spend(own.agents.length);
    return own.agents.every(({ token }) => !versionedTokensOf(theirs).has(token) || versionedTokensOf(own).has(token));
  };
  return budget.within(isSpelledAlike) ?? false;
}
