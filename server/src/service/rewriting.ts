import { deadRuleCodes, fixAll, safelyFixable } from '../features/rewriting/fix-all';
import { format, formattingEdits, touches } from '../features/rewriting/format';
import { assertRewritable } from '../matching/proof';
import type { Range, TextEdit } from '../protocol/text';
import { oncePer, uniqueBy } from '../support/collections';
import { Positions } from '../support/positions';
import { attempt, Refusal } from '../support/refusal';
import { Document } from '../syntax/document';
import { editTo } from '../syntax/editing/edits';
import type { Analysis } from './analysis';
import { checkOptionsOf, findingsOf, type PlacedFinding } from './findings';
import { candidatesIn, provenBatch, reachOf } from './fix-batch';
import { MappedRendering } from './parsed-rendering';
import { editedOnly, isSafeIfBracesAreTags, needsProof, spanEditsOf } from './source-edits';

/** Rewriting a whole source without changing what any crawler is told. */

export interface Rewrite {
  edits: TextEdit[];
  text: string;
}

/** Refuses a source that no edit of the whole is safe in. */
export function assertEditable({ renderings, siteFacts: { httpProblem }, main }: Analysis): void {
  if (httpProblem && !httpProblem.hasRules) throw new Refusal(httpProblem.meaning);
  const { unknown } = main.model.served;
  for (const { model } of renderings) assertRewritable(model);
  if (unknown !== undefined) throw new Refusal(`The file is left as it is, because ${unknown}.`);
}

export function rewriteTo({ source, main }: Analysis, text: string): Rewrite {
  const document = source.kind === 'plain' ? main.model.document : new Document(source.text);
  return { edits: editTo(document, text), text };
}

/** All fixes of a plain file in one go. Undefined where they must be proven on the source's renderings. */
function fixedAtOnce(analysis: Analysis, codes?: readonly string[]): (Rewrite & { fixed: number }) | undefined {
  if (analysis.source.kind !== 'plain') return undefined;
  const { model, fixed } = fixAll(analysis.main.model, checkOptionsOf(analysis), codes);
  const { text } = model.document;
  return isSafeIfBracesAreTags(analysis, text) ? { ...rewriteTo(analysis, text), fixed } : undefined;
}

const isEditable = (analysis: Analysis): boolean => !(attempt(() => assertEditable(analysis)) instanceof Refusal);

/** The findings that `fixSafely` mends. */
export const safelyFixableIn = oncePer((analysis: Analysis): Set<PlacedFinding> => {
  const { kind, precautions } = analysis.source;
  if (kind !== 'plain' || (precautions && !attempt(() => fixedAtOnce(analysis))))
    return new Set(isEditable(analysis) ? provenBatch(analysis)?.mended : []);
  const all = findingsOf(analysis);
  const fixable = new Set(
    safelyFixable(
      analysis.main.model,
      all.map(({ finding }) => finding),
    ),
  );
  return new Set(all.filter(({ finding }) => fixable.has(finding)));
});

/** Tells without a proof whether `fixSafely` may mend a finding. It mends none that this leaves out. */
export const likelyFixableIn = oncePer((analysis: Analysis): ((placed: PlacedFinding) => boolean) => {
  if (!needsProof(analysis)) return (placed) => safelyFixableIn(analysis).has(placed);
  const candidates = new Set(isEditable(analysis) ? candidatesIn(analysis) : []);
  return (placed) => candidates.has(placed) && reachOf(analysis)(placed);
});

/** With `codes`, only the fixes of those checks. */
export function fixSafely(analysis: Analysis, codes?: readonly string[]): Rewrite & { fixed: number } {
  assertEditable(analysis);
  const atOnce = fixedAtOnce(analysis, codes);
  if (atOnce) return atOnce;
  let [current, fixed] = [analysis, 0];
  // Each batch takes lines out of what is served, so this ends.
  for (let batch; (batch = provenBatch(current, codes)); current = batch.edit.after) fixed += batch.mended.length;
  return { ...rewriteTo(analysis, current.source.text), fixed };
}

/** `kept` counts the rules that do nothing but stay, because removing them would hide what their author wanted. */
export function removeDeadRules(analysis: Analysis): Rewrite & { fixed: number; kept: number } {
  const result = fixSafely(analysis, deadRuleCodes);
  const left = findingsOf(result.fixed > 0 ? analysis.withText(result.text) : analysis);
  return { ...result, kept: left.filter(({ finding }) => finding.isFaded && finding.code.endsWith('-rule')).length };
}

/** The formatter's edits to lines that the template has just as they are served, with no tag beside them. */
function literalFormatting(rendering: MappedRendering): TextEdit[] {
  const { model, inSource } = rendering;
  const sourceLineOf = (number: number): number | undefined => {
    const { sourceLine, text, hole } = model.document.line(number);
    return !hole && inSource.lineText(sourceLine) === text ? sourceLine : undefined;
  };
  return formattingEdits(model.document).flatMap(({ range: { start, end }, newText }) => {
    const line = sourceLineOf(start.line);
    if (line === undefined) return [];
    // A blank line beside a tag may be there for another branch, or be trimmed.
    const movesLines = start.line !== end.line || /[\r\n]/.test(newText);
    if (movesLines && (sourceLineOf(start.line - 1) !== line - 1 || sourceLineOf(start.line + 1) !== line + 1))
      return [];
    return { range: { start: { ...start, line }, end: { ...end, line: line + end.line - start.line } }, newText };
  });
}

/** With a range, only the lines that it touches change. */
export function formatSource(analysis: Analysis, range?: Range): Rewrite {
  const { source, renderings, main } = analysis;
  if (source.kind === 'code') throw new Refusal('The file is code, not a robots.txt, so it is left as it is.');
  assertEditable(analysis);
  if (source.kind === 'plain') return format(main.model, range);
  const all = renderings.flatMap((rendering) =>
    rendering instanceof MappedRendering ? literalFormatting(rendering) : [],
  );
  const edits = uniqueBy(all, (edit) => edit.range.start.line).filter((edit) => touches(range, edit));
  const result = editedOnly(analysis, spanEditsOf(new Positions(source.text), edits), 'any lines', true);
  if (!result) throw new Refusal('Formatting might change what this template serves, so the file is left as it is.');
  return { edits, text: result.after.source.text };
}
