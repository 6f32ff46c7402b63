import type { Check } from '../checks/check';
import { assertSafe } from '../matching/proof';
import type { TextEdit } from '../protocol/text';
import { joinsNoGroups } from '../served/claims';
import type { PlacedFinding } from '../served/findings';
import type { EditRequest } from '../served/proposals';
import type { ParsedRendering } from '../served/rendering';
import { Served } from '../served/served';
import { memoized, oncePer } from '../support/collections';
import { provenBatch, type Batch } from './batches';
import { assertEditable, isEditable } from './editable';

/** Fix All: the safe fixes of a source, proven together. */

export interface Fixed {
  edits: TextEdit[];
  text: string;
  after: Served;
  fixed: number;
  /** The edits of each batch, in the positions of the text that the one before left. */
  steps: TextEdit[][];
}

/** One batch can make room for another, as when a group is down to its last rule. */
const mostBatches = 50;

function safeEditOf(rendering: ParsedRendering, findings: readonly PlacedFinding[]): EditRequest {
  return { rendering, edits: findings.flatMap(({ finding }) => finding.safeFix?.().edits ?? []), isSafe: true };
}

/** The findings whose safe fixes are worth a proof. */
const candidatesIn = oncePer((served: Served): Set<PlacedFinding> => {
  // Without its line, an ignore comment would speak for the next one.
  const all = served
    .findings()
    .filter(({ finding, range }) => finding.safeFix && !served.ignored().has(range.start.line));
  return new Set(all.length > 0 && isEditable(served) ? all : []);
});

/** Tells without a proof whether Fix All may mend a finding. It mends none that this leaves out. */
export const mayFix = oncePer((served: Served) =>
  memoized(
    (placed: PlacedFinding) =>
      candidatesIn(served).has(placed) && served.propose(safeEditOf(placed.rendering, [placed])) !== undefined,
  ),
);

function safeBatch(served: Served, isWanted: (check: Check) => boolean = () => true): Batch | undefined {
  const candidates = [...candidatesIn(served)].filter(({ finding }) => isWanted(finding.check));
  const together = { isSafe: true, claims: [joinsNoGroups()] };
  return provenBatch(served, candidates, { editOf: safeEditOf, mayFix: mayFix(served), together });
}

/** The findings that Fix All mends: whatever promises a fix must count these. */
export const fixedByAll = oncePer((served: Served): Set<PlacedFinding> =>
  served.hasSlowProofs ? new Set(safeBatch(served)?.mended) : candidatesIn(served),
);

export function fixAll(served: Served, isWanted?: (check: Check) => boolean): Fixed {
  assertEditable(served);
  let [after, fixed] = [served, 0];
  const steps: TextEdit[][] = [];
  for (let batch; steps.length < mostBatches && (batch = safeBatch(after, isWanted));) {
    steps.push(batch.edit.edits);
    after = batch.edit.after;
    fixed += batch.mended.length;
  }
  // Fixes that were taken at their checks' word are proven here, all at once.
  if (fixed > 0 && !served.hasSlowProofs) assertSafe(served.main.model, after.main.model);
  return { edits: served.editTo(after.text), text: after.text, after, fixed, steps };
}

/** `kept` counts the rules that do nothing but stay, because removing them would hide what their author wanted. */
export function removeDeadRules(served: Served): Fixed & { kept: number } {
  const result = fixAll(served, ({ findsDeadRules = false }) => findsDeadRules);
  const kept = result.after.findings().filter(({ finding }) => finding.isFaded && finding.check.findsDeadRules);
  return { ...result, kept: kept.length };
}
