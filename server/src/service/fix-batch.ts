import { safelyFixable } from '../features/rewriting/fix-all';
import type { TextEdit } from '../protocol/text';
import { ignoredByLine } from '../sources/source-comments';
import { groupBy, oncePer } from '../support/collections';
import { Positions } from '../support/positions';
import type { Analysis } from './analysis';
import { findingsOf, type PlacedFinding } from './findings';
import type { ParsedRendering } from './parsed-rendering';
import { editedTogether, editSource, likelyEdits, type SourceEdit } from './source-edits';

/** The safe fixes of a template or a generator, proven together. */

export interface Batch {
  mended: PlacedFinding[];
  edit: SourceEdit;
}

/** Each proof reads the whole source again, so a long one gets fewer. */
function mostProofsFor({ source }: Analysis): number {
  return Math.min(Math.max(Math.floor(1_000_000 / source.text.length), 64), 400);
}

const editsOf = ({ finding }: PlacedFinding): TextEdit[] => finding.safeFix?.().edits ?? [];

/** The findings whose safe fixes are worth a proof. */
export function candidatesIn(analysis: Analysis, codes?: readonly string[]): PlacedFinding[] {
  // Without its line, an ignore comment would speak for the next one.
  const ignored = ignoredByLine(analysis.source, new Positions(analysis.source.text));
  const all = findingsOf(analysis).filter(({ range }) => !ignored.has(range.start.line));
  return [...groupBy(all, ({ rendering }) => rendering)].flatMap(([{ model }, own]) => {
    const findings = own.map(({ finding }) => finding);
    const fixable = new Set(safelyFixable(model, findings, codes));
    return own.filter(({ finding }) => fixable.has(finding));
  });
}

/** Tells, without a proof, whether the source has text that a finding's safe fix could change. */
export const reachOf = oncePer((analysis: Analysis) =>
  oncePer((placed: PlacedFinding) => likelyEdits(analysis, placed.rendering, editsOf(placed)) !== undefined),
);

/** Batches of one rendering's fixes that each hold. Where all together do not, halves are tried, the largest first. */
function provenParts(analysis: Analysis, rendering: ParsedRendering, all: PlacedFinding[], most: number): Batch[] {
  const proven = (mended: PlacedFinding[]): Batch | undefined => {
    const edit = editSource(analysis, rendering, mended.flatMap(editsOf), true);
    return edit && { mended, edit };
  };
  const whole = proven(all);
  if (whole) return [whole];
  const reached = all.filter(reachOf(analysis));
  const waiting = reached.length < all.length ? [reached] : halvesOf(all);
  const parts: Batch[] = [];
  for (let at = 0; at < Math.min(waiting.length, most); at++) {
    const some = waiting[at] ?? [];
    const part = some.length > 0 ? proven(some) : undefined;
    if (part) parts.push(part);
    else waiting.push(...halvesOf(some));
  }
  // Neighbours in a list share commas, so one edit for them all is tidier than their own edits.
  const joined = parts.length > 1 && proven(parts.flatMap(({ mended }) => mended).sort(bySourceLine));
  return joined ? [joined] : parts;
}

const bySourceLine = (one: PlacedFinding, other: PlacedFinding): number =>
  one.range.start.line - other.range.start.line;

function halvesOf<Item>(items: Item[]): Item[][] {
  const middle = items.length >> 1;
  return middle > 0 ? [items.slice(0, middle), items.slice(middle)] : [];
}

/** With `codes`, only the fixes of those checks. Undefined if none holds. */
export function provenBatch(analysis: Analysis, codes?: readonly string[]): Batch | undefined {
  const candidates = candidatesIn(analysis, codes);
  const parts = [...groupBy(candidates, ({ rendering }) => rendering)].flatMap(([rendering, own]) => {
    const share = Math.ceil((mostProofsFor(analysis) * own.length) / candidates.length);
    return provenParts(analysis, rendering, own, share);
  });
  const joined = (some: Batch[]): Batch | undefined => {
    const edits = some.flatMap(({ edit }) => edit.edits);
    const edit = editedTogether(analysis, edits);
    return edit && { mended: some.flatMap(({ mended }) => mended), edit };
  };
  if (parts.length < 2) return parts[0];
  return joined(parts) ?? parts.reduce((batch, part) => joined([batch, part]) ?? batch);
}
