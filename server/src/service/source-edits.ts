import type { Model } from '../matching/model';
import { proveSame } from '../matching/compare';
import type { TextEdit } from '../protocol/text';
import { generatorKindOf } from '../sources/generators/names';
import { applySpanEdits, sourceEditsFor, together } from '../sources/edit-mapping';
import type { Source, SpanEdit } from '../sources/source';
import { first, oncePer } from '../support/collections';
import { Positions } from '../support/positions';
import { Analysis } from './analysis';
import { MappedRendering, type ParsedRendering } from './parsed-rendering';

/** An edit of a template or a generator is made only where every rendering of the edited source bears it out. */

export interface SourceEdit {
  edits: TextEdit[];
  /** The edited source. */
  readonly after: Analysis;
}

/** A framework prints fields in an order and a letter case of its own, and blank lines and comments as it likes. */
function linesOf(text: string, { kind }: Source): string[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim().replace(/^[\w-]+:/, (name) => name.toLowerCase()));
  return lines.filter((line) => line && !(kind === 'code' && line.startsWith('#')));
}

/** The lines that go, marked -, and those that come, marked +. */
function changeBetween(before: string, after: string, { source }: Analysis): string[] {
  const counts = new Map<string, number>();
  for (const line of linesOf(before, source)) counts.set(line, (counts.get(line) ?? 0) - 1);
  for (const line of linesOf(after, source)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return [...counts].flatMap(([line, count]) => (count === 0 ? [] : `${count > 0 ? '+' : '-'}${line}`));
}

const mapped = ({ renderings }: Analysis): MappedRendering[] =>
  renderings.filter((rendering) => rendering instanceof MappedRendering);

/** Whether each of `ones` has a counterpart that fits: the one for the same branch, or any where branches merged. */
function allFit(
  ones: MappedRendering[],
  others: MappedRendering[],
  fits: (one: MappedRendering, other: MappedRendering) => boolean,
): boolean {
  return ones.every((one) => {
    const twins = others.filter(({ model }) => model.served.condition === one.model.served.condition);
    return (twins.length > 0 ? twins : others).some((other) => fits(one, other));
  });
}

/**
 * Makes edits of the source itself, if then no rendering gains or loses a line but those in `change`. With `isSafe`,
 * no rendering may tell any crawler anything new.
 */
export function editedOnly(
  analysis: Analysis,
  edits: readonly SpanEdit[],
  change: readonly string[] | 'any lines',
  isSafe: boolean,
): SourceEdit | undefined {
  const { text } = analysis.source;
  const after = analysis.withText(applySpanEdits(text, edits));
  const allowed = new Set(change === 'any lines' ? [] : change);
  const fits = (old: MappedRendering, now: MappedRendering): boolean =>
    old.served === now.served ||
    ((change === 'any lines' || changeBetween(old.served, now.served, analysis).every((line) => allowed.has(line))) &&
      (!isSafe || proveSame(old.model, now.model) === 'same'));
  const [old, now] = [mapped(analysis), mapped(after)];
  if (after.source.unreadable !== analysis.source.unreadable || now.length === 0) return undefined;
  // Both directions mostly ask about the same pairs.
  const fitting = oncePer((one: MappedRendering) => oncePer((other: MappedRendering) => fits(one, other)));
  if (!allFit(old, now, (one, other) => fitting(one)(other))) return undefined;
  if (!allFit(now, old, (one, other) => fitting(other)(one))) return undefined;
  return { edits: textEditsOf(analysis, edits), after };
}

const positionsIn = oncePer(({ text }: Source) => new Positions(text));

export function textEditsOf({ source }: Analysis, edits: readonly SpanEdit[]): TextEdit[] {
  return edits.map((edit) => ({ range: positionsIn(source).rangeOf(edit), newText: edit.text }));
}

/** Whether an edit of it is made only after the edited source has been read again. */
export function needsProof({ source }: Analysis): boolean {
  return source.kind !== 'plain' || source.precautions !== undefined;
}

/** A plain file's braces, as in /a/{{url}}, may be tags after all. No safe edit relies on their being literal. */
export function isSafeIfBracesAreTags({ source, setting }: Analysis, text: string): boolean {
  const cautious = ({ precautions, renderings, ...rest }: Source): Model =>
    new Analysis({ ...rest, kind: 'template', renderings: precautions ?? renderings }, setting).main.model;
  return !source.precautions || proveSame(cautious(source), cautious(source.withText(text))) === 'same';
}

export function spanEditsOf(positions: Positions, edits: readonly TextEdit[]): SpanEdit[] {
  return edits.map(({ range, newText }) => ({ ...positions.spanOf(range), text: newText }));
}

/** How many agent lines share a group with the one above. */
function sharersIn({ document }: Model): number {
  return document.outline.groups.reduce((sum, { agents }) => sum + agents.length - 1, 0);
}

/** The same lines can join two groups in a branch that leaves out the rule between them. */
function joinsNoGroups(before: Analysis, after: Analysis, moreSharers = 0): boolean {
  return allFit(
    mapped(before),
    mapped(after),
    (old, now) => sharersIn(now.model) - sharersIn(old.model) <= moreSharers,
  );
}

/** What goes below the source's own comments goes at the end of what is served. */
function servedEditsOf({ served, positions }: MappedRendering, edits: readonly TextEdit[]): SpanEdit[] {
  return spanEditsOf(positions, edits).map((edit) => ({
    ...edit,
    start: Math.min(edit.start, served.length),
    end: Math.min(edit.end, served.length),
  }));
}

function proposalsFor(
  { source }: Analysis,
  { rendering, map, served }: MappedRendering,
  spans: readonly SpanEdit[],
): Iterable<SpanEdit[] | undefined> {
  return sourceEditsFor(rendering, map, served, spans, source.kind === 'template' ? source.text : undefined);
}

/** The first edits that `editSource` would try. They are not proven, so they tell only whether a fix is worth offering. */
export function likelyEdits(analysis: Analysis, rendering: ParsedRendering, edits: TextEdit[]): TextEdit[] | undefined {
  if (!(rendering instanceof MappedRendering) || edits.length === 0) return edits;
  const proposal = first(proposalsFor(analysis, rendering, servedEditsOf(rendering, edits)), Boolean);
  return proposal && textEditsOf(analysis, proposal);
}

/** The edits of the source that do what `edits` do to one of its renderings. Undefined if no literal text can. */
export function editSource(
  analysis: Analysis,
  rendering: ParsedRendering,
  edits: TextEdit[],
  isSafe = false,
): SourceEdit | undefined {
  const { text } = analysis.source;
  if (!(rendering instanceof MappedRendering) || edits.length === 0) {
    const edited = (): string => applySpanEdits(text, spanEditsOf(new Positions(text), edits));
    if (isSafe && analysis.source.precautions && !isSafeIfBracesAreTags(analysis, edited())) return undefined;
    return {
      edits,
      get after() {
        return analysis.withText(edited());
      },
    };
  }
  const { served, model } = rendering;
  const spans = servedEditsOf(rendering, edits);
  const promised = applySpanEdits(served, spans);
  if (promised === served) return undefined;
  const change = changeBetween(served, promised, analysis);
  // next-sitemap takes one crawler a group, so it prints a new rule once for each.
  const repeatsRules = generatorKindOf(analysis.setting.origin.path ?? '') === 'next-sitemap';
  const isRepeat = (line: string): boolean =>
    repeatsRules && line.startsWith('-') && change.includes(`+${line.slice(1)}`);
  const wished = model.withText(promised);
  const isPromised = (now: MappedRendering): boolean =>
    now.served === promised ||
    (changeBetween(now.served, promised, analysis).every(isRepeat) && proveSame(wished, now.model) === 'same');
  const moreSharers = Math.max(0, sharersIn(wished) - sharersIn(model));
  for (const proposal of proposalsFor(analysis, rendering, spans)) {
    const result = proposal && editedOnly(analysis, proposal, change, isSafe);
    if (!result || !allFit([rendering], mapped(result.after), (_, now) => isPromised(now))) continue;
    if (joinsNoGroups(analysis, result.after, moreSharers)) return result;
  }
  return undefined;
}

/** Safe edits of the source that each hold alone, if they also hold as one. */
export function editedTogether(analysis: Analysis, edits: TextEdit[]): SourceEdit | undefined {
  const spans = together([spanEditsOf(positionsIn(analysis.source), edits)]);
  if (!spans) return undefined;
  if (analysis.source.kind === 'plain') return editSource(analysis, analysis.main, edits, true);
  const result = editedOnly(analysis, spans, 'any lines', true);
  return result && joinsNoGroups(analysis, result.after) ? result : undefined;
}
