import { sourceEditsFor } from '../sources/edit-mapping';
import { restOfLine } from '../sources/source';
import { first } from '../support/collections';
import { applySpanEdits, spanEditsOf, type SpanEdit } from '../support/edits';
import { list, quote } from '../support/wording';
import type { PlacedFinding } from './findings';
import { MappedRendering } from './rendering';

/** Finding a way for a fix takes time on each keystroke, and real generators are far shorter. */
const longestSearched = 20_000;

function linesIn(text: string): string[] {
  return text.split(/\r?\n/).flatMap((line) => line.trim() || []);
}

/** What the edits make a generator print, to follow "make the code". Empty if they only move lines. */
function describeEdits(served: string, edits: readonly SpanEdit[]): string {
  const start = served.lastIndexOf('\n', Math.min(...edits.map((edit) => edit.start)) - 1) + 1;
  const last = Math.max(...edits.map((edit) => edit.end));
  const own = served.slice(start, restOfLine(served, last).end);
  const moved = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  const [before, after] = [linesIn(own), linesIn(applySpanEdits(own, moved)).filter((line) => !line.startsWith('#'))];
  const added = after.filter((line) => !before.includes(line));
  const removed = before.filter((line) => !after.includes(line) && !line.startsWith('#'));
  return [
    ...(added.length > 0 ? [`print ${list(added.map(quote))}`] : []),
    ...(removed.length > 0 ? [`${added.length > 0 ? 'in place of' : 'leave out'} ${list(removed.map(quote))}`] : []),
  ].join(' ');
}

/** What to write by hand, where a generator computes, imports or shares the text that a fix would change. Else empty. */
export function adviceFor({ finding, rendering }: PlacedFinding): string {
  if (!(rendering instanceof MappedRendering)) return '';
  const { text, map } = rendering;
  const isOwnText = rendering.isEditableAt(finding.range);
  const isGrave = finding.severity === 'error' || finding.severity === 'warning';
  const isSearched = text.length <= longestSearched && (isGrave || !isOwnText);
  if ((isOwnText && !isSearched) || (finding.check.hasPlannedFix && !isGrave)) return '';
  const fix = finding.safeFix?.() ?? finding.fixes?.()[0];
  if (!fix || fix.isSnippet) return '';
  const edits = spanEditsOf(rendering.positions, fix.edits);
  if (edits.length === 0 || edits.some((edit) => edit.end > text.length)) return '';
  if (isSearched && first(sourceEditsFor(rendering.rendering, map, text, edits), Boolean)) return '';
  const change = describeEdits(text, edits);
  return ` No quick fix can reach this text, so ${change ? `make the code ${change}` : `do this by hand: ${fix.title}`}.`;
}
