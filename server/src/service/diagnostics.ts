import { allChecks } from '../checks/all';
import type { Finding, Severity } from '../checks/check';
import type { Diagnostic as PublishedDiagnostic } from '../protocol/library';
import type { Range } from '../protocol/text';
import { groupBy } from '../support/collections';
import { Positions } from '../support/positions';
import { count } from '../support/wording';
import { contentRange } from '../syntax/editing/edits';
import { showHoles } from '../syntax/holes';
import type { Analysis } from './analysis';
import { findingsOf, type PlacedFinding } from './findings';
import { adviceFor } from './fix-advice';
import { safelyFixableIn } from './rewriting';

export type { Severity };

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

const gravestFirst: Severity[] = ['error', 'warning', 'information', 'hint'];

export function toDiagnostic(analysis: Analysis, placed: PlacedFinding): Diagnostic {
  const { finding, rendering, range } = placed;
  const { code, severity, message, blocked, isFaded, cannotTell } = finding;
  return {
    code,
    severity,
    range,
    message: analysis.source.kind === 'plain' ? message : showHoles(message + adviceFor(analysis, placed)),
    related: finding.related?.map((other) => ({
      range: rendering.toSource(contentRange(other.line)),
      message: other.message,
    })),
    blocked: blocked && { paths: blocked.paths, count: blocked.count },
    isFaded,
    cannotTell,
  };
}

export function diagnosticsOf(analysis: Analysis): Diagnostic[] {
  return findingsOf(analysis).map((placed) => ({
    ...toDiagnostic(analysis, placed),
    hasSafeFix: placed.finding.safeFix !== undefined && safelyFixableIn(analysis).has(placed),
  }));
}

/** For an editor: the gravest `most` of each check, then one that counts the rest. */
export function boundedDiagnosticsOf(analysis: Analysis, most: number): Diagnostic[] {
  const rank = ({ finding }: PlacedFinding): number => gravestFirst.indexOf(finding.severity);
  return [...groupBy(findingsOf(analysis), ({ finding }) => finding.code)].flatMap(([code, all]) => {
    if (all.length > most) all.sort((one, other) => rank(one) - rank(other));
    const shown = all.slice(0, most + 1).map((placed) => toDiagnostic(analysis, placed));
    const [last, hidden] = [shown[most], all.length - shown.length];
    if (last && hidden > 0) last.message += ` (${count(hidden, `more ${code} finding`)} not shown.)`;
    return shown;
  });
}

export interface CheckReport {
  diagnostics: Diagnostic[];
  /** `unanswered`: the source could not be read, or an expectation could not be told. It comes before a failure, as exit 2 does before exit 1. */
  outcome: 'passes' | 'fails' | 'unanswered';
  /** Nothing in it was checked, even if the finding that says so is turned off. */
  isUnreadable: boolean;
  /** The source lines that have a diagnostic, by number. */
  lines: Record<number, string>;
  /** Some rules or groups are known only when the site is built, so they were not checked. */
  hasUnknownRules: boolean;
  notes: readonly string[];
}

export function checkReport(analysis: Analysis): CheckReport {
  const { source, setting, production, main } = analysis;
  const diagnostics = diagnosticsOf(analysis);
  const failing = diagnostics.filter(
    ({ severity }) => gravestFirst.indexOf(severity) <= gravestFirst.indexOf(setting.config.failOn),
  );
  const isUnreadable = source.unreadable !== undefined;
  const positions = source.kind === 'plain' ? undefined : new Positions(source.text);
  const textOf = (line: number): string => positions?.lineText(line) ?? main.model.document.line(line).text;
  return {
    diagnostics,
    isUnreadable,
    outcome: (isUnreadable ? diagnostics : failing).some(({ cannotTell }) => cannotTell)
      ? 'unanswered'
      : failing.length > 0
        ? 'fails'
        : 'passes',
    lines: Object.fromEntries(diagnostics.map(({ range: { start } }) => [start.line, textOf(start.line)])),
    hasUnknownRules: production.some(({ model: { document } }) =>
      document.lines.some((line) => line.hole && line.field?.scope !== 'file'),
    ),
    notes: setting.notes ?? [],
  };
}

/** As `check --format json` and the library give it. Lines and columns count from 1. */
export function publishDiagnostic({
  code,
  severity,
  range,
  message,
  hasSafeFix = false,
}: Diagnostic): PublishedDiagnostic {
  const { start, end } = range;
  return {
    code,
    severity,
    line: start.line + 1,
    column: start.character + 1,
    endColumn: end.character + 1,
    message,
    hasSafeFix,
  };
}

/** Each check's code, its usual severity, and its explanation in Markdown. */
export function describeChecks(): { code: string; severity: Severity; explanation: string }[] {
  return allChecks.map(({ code, severities: [severity], explanation }) => ({ code, severity, explanation }));
}
