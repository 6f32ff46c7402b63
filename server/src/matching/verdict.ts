import type { Visitor } from '../crawlers/visitor';
import type { Rule } from '../syntax/groups';
import type { Model } from './model';
import { allows, type RuleSet } from './rule-set';

export interface Verdict {
  allowed: boolean;
  /** Missing when no rule matches. */
  rule: Rule | undefined;
}

export function isExempt({ reading }: RuleSet, spelledPath: string): boolean {
  return reading.alwaysAllowsRobotsTxt && spelledPath === '/robots.txt';
}

/** `path` is the path and query of a request. */
export function decide(set: RuleSet, path: string): Verdict {
  const spelled = set.reading.spellPath(path);
  const winner = isExempt(set, spelled) ? undefined : set.winner(spelled);
  return { allowed: allows(winner), rule: winner?.rule };
}

export function verdictFor(model: Model, visitor: Visitor, path: string): Verdict {
  return decide(model.rulesFor(visitor), path);
}

/** The number of the rule's line. Null without a rule, or for a ban that comes from an HTTP status. */
export function lineOf(rule: Rule | undefined): number | null {
  return rule && rule.line.number >= 0 ? rule.line.number : null;
}

/** Like `decide`, but each set is asked only once while the path stays the same. */
export function sharedDecider(): typeof decide {
  const latest = new Map<RuleSet, { path: string; verdict: Verdict }>();
  return (set, path) => {
    const known = latest.get(set);
    if (known?.path === path) return known.verdict;
    const verdict = decide(set, path);
    latest.set(set, { path, verdict });
    return verdict;
  };
}
