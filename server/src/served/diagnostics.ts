import { messageOf, severities, type Finding } from '../checks/check';
import type { Severity } from '../protocol/library';
import type { Range } from '../protocol/text';
import type { Source } from '../sources/source';
import { groupBy } from '../support/collections';
import { count } from '../support/wording';
import { contentRange } from '../syntax/editing/edits';
import { showHoles } from '../syntax/holes';
import type { PlacedFinding } from './findings';
import { adviceFor } from './fix-advice';

/** A finding as plain data, in the source's positions. */
export interface Diagnostic {
  code: string;
  severity: Severity;
  range: Range;
  message: string;
  related?: { range: Range; message: string }[];
  blocked?: Finding['blocked'];
  /** It marks a line that does nothing. */
  isFaded?: boolean;
  /** Fix All mends it. An editor's diagnostics do not say. */
  hasSafeFix?: boolean;
  /** It reports a question that could not be answered, not a mistake. */
  cannotTell?: boolean;
}

export function toDiagnostic({ kind }: Source, placed: PlacedFinding): Diagnostic {
  const { finding, rendering, range } = placed;
  const { code, severity, blocked, isFaded, cannotTell } = finding;
  const message = messageOf(finding);
  return {
    code,
    severity,
    range,
    message: kind === 'plain' ? message : showHoles(kind === 'code' ? message + adviceFor(placed) : message),
    related: finding.related?.map((other) => ({
      range: rendering.toSource(contentRange(other.line)),
      message: other.message,
    })),
    blocked: blocked && { paths: blocked.paths, count: blocked.count },
    isFaded,
    cannotTell,
  };
}

/** The gravest `most` of each check, then one that counts the rest. */
export function boundedDiagnostics(source: Source, findings: readonly PlacedFinding[], most: number): Diagnostic[] {
  const rank = ({ finding }: PlacedFinding): number => severities.indexOf(finding.severity);
  return [...groupBy(findings, ({ finding }) => finding.code)].flatMap(([code, all]) => {
    if (all.length > most) all.sort((one, other) => rank(one) - rank(other));
    const shown = all.slice(0, most + 1).map((placed) => toDiagnostic(source, placed));
    const [last, hidden] = [shown[most], all.length - shown.length];
    if (last && hidden > 0) last.message += ` (${count(hidden, `more ${code} finding`)} not shown.)`;
    return shown;
  });
}
