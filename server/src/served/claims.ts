import { Budget } from '../matching/budget';
import { proveSame } from '../matching/compare';
import { Model } from '../matching/model';
import { effectsOf } from '../planning/effects';
import type { Region } from '../planning/rule-change';
import { isMet, type TargetVerdict } from '../planning/target';
import type { Source } from '../sources/source';
import { memoized } from '../support/collections';
import type { ParsedRendering } from './rendering';

/** What must be true of one branch of a source, from before an edit to after it. */
export type Claim = (before: ParsedRendering, after: ParsedRendering) => boolean;

/** Whether each rendering has a counterpart that bears the claims out: that of its branch, or any where branches merged. */
export function holdInEveryBranch(
  claims: readonly Claim[],
  before: readonly ParsedRendering[],
  after: readonly ParsedRendering[],
): boolean {
  const counterparts = ({ model }: ParsedRendering, all: readonly ParsedRendering[]): readonly ParsedRendering[] => {
    const sameBranch = all.filter((other) => other.model.condition === model.condition);
    return sameBranch.length > 0 ? sameBranch : all;
  };
  // Both directions mostly ask about the same pairs.
  const hold = memoized((old: ParsedRendering) =>
    memoized((now: ParsedRendering) => claims.every((claim) => claim(old, now))),
  );
  return (
    before.every((old) => counterparts(old, after).some((now) => hold(old)(now))) &&
    after.every((now) => counterparts(now, before).some((old) => hold(old)(now)))
  );
}

export const tellsTheSame: Claim = (before, after) =>
  before.text === after.text || (!after.model.document.isOverLimit && proveSame(before.model, after.model) === 'same');

/** How many agent lines share a group with the one above. */
function sharersIn({ document }: Model): number {
  return document.outline.groups.reduce((sum, { agents }) => sum + agents.length - 1, 0);
}

/** The same lines can join two groups in a branch that leaves out the rule between them. */
export function joinsNoGroups(moreSharers = 0): Claim {
  return (before, after) => sharersIn(after.model) - sharersIn(before.model) <= moreSharers;
}

/** A framework prints fields in an order and a letter case of its own, and blank lines and comments as it likes. */
function linesOf(text: string, { kind }: Source): string[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim().replace(/^[\w-]+:/, (name) => name.toLowerCase()));
  return lines.filter((line) => line && !(kind === 'code' && line.startsWith('#')));
}

/** The lines that go, marked -, and those that come, marked +. */
function changeBetween(before: string, after: string, source: Source): string[] {
  if (before === after) return [];
  const counts = new Map<string, number>();
  for (const line of linesOf(before, source)) counts.set(line, (counts.get(line) ?? 0) - 1);
  for (const line of linesOf(after, source)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return [...counts].flatMap(([line, count]) => (count === 0 ? [] : `${count > 0 ? '+' : '-'}${line}`));
}

/** No branch gains or loses a line but those in `change`. */
export function changesOnlyLines(source: Source, change: readonly string[]): Claim {
  const allowed = new Set(change);
  return (before, after) => changeBetween(before.text, after.text, source).every((line) => allowed.has(line));
}

/** `rendering` becomes the `promised` text, and the other branches change at most as it does. */
export function becomes(source: Source, rendering: ParsedRendering, promised: string): Claim[] {
  const change = changeBetween(rendering.text, promised, source);
  const model = rendering.model.withText(promised);
  const isRepeat = (line: string): boolean =>
    source.repeatsRules === true && line.startsWith('-') && change.includes(`+${line.slice(1)}`);
  const isAsPromised: Claim = (before, after) =>
    before !== rendering ||
    after.text === promised ||
    (changeBetween(after.text, promised, source).every(isRepeat) && proveSame(model, after.model) === 'same');
  const moreSharers = Math.max(0, sharersIn(model) - sharersIn(rendering.model));
  return [changesOnlyLines(source, change), joinsNoGroups(moreSharers), isAsPromised];
}

/** A plan is proven on `rendering`. In the other branches no URL outside `regions` changes in production, or opens anywhere. */
export function changesOnlyUrls(rendering: ParsedRendering, regions: Region[]): Claim {
  const budget = Budget.forRequest();
  return (before, after) => {
    if (before === rendering || before.text === after.text) return true;
    const effects = budget.within(() => effectsOf(before.model, after.model, regions, budget));
    return effects?.isAll === true && !effects.sideEffects.some(({ allowed }) => allowed || after.mayBeProduction);
  };
}

export function meetsInProduction(targets: readonly TargetVerdict[]): Claim {
  return (_, { mayBeProduction, model }) => !mayBeProduction || targets.every((target) => isMet(model, target));
}
