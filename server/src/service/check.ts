import { allChecks } from '../checks/all';
import { severities, type Check, type Severity } from '../checks/check';
import type { Diagnostic } from '../served/diagnostics';
import { Served } from '../served/served';
import { fixedByAll } from './fix-all';

export interface CheckReport {
  diagnostics: Diagnostic[];
  /** `unanswered`: the source could not be read, or an expectation could not be told. It comes before a failure, as exit 2 does before exit 1. */
  outcome: 'passes' | 'fails' | 'unanswered';
  /** Nothing in it was checked, even if the finding that says so is turned off. */
  isUnreadable: boolean;
  /** How many questions could not be answered in what was read. */
  unanswered: number;
  /** Which of the site's files were not read, if some were not. */
  unreadSite?: string;
  /** The folder of the built site is stated. */
  hasRoot: boolean;
  /** The source lines that have a diagnostic, by number. */
  lines: Record<number, string>;
  /** Some rules or groups are known only when the site is built, so they were not checked. */
  hasUnknownRules: boolean;
  notes: readonly string[];
}

export function diagnosticsOf(served: Served): Diagnostic[] {
  return served.findings().map((placed) => ({
    ...served.diagnosticOf(placed),
    hasSafeFix: placed.finding.safeFix !== undefined && fixedByAll(served).has(placed),
  }));
}

export function check(served: Served): CheckReport {
  const { config, notes = [] } = served.setting;
  const diagnostics = diagnosticsOf(served);
  const findings = served.findings().map(({ finding }) => finding);
  const failing = findings.filter(({ severity }) => severities.indexOf(severity) <= severities.indexOf(config.failOn));
  const isUnreadable = served.unreadable !== undefined;
  const isUnanswered = (isUnreadable ? findings : failing).some(({ cannotTell }) => cannotTell);
  return {
    diagnostics,
    isUnreadable,
    outcome: isUnanswered ? 'unanswered' : failing.length > 0 ? 'fails' : 'passes',
    unanswered: findings.filter((finding) => finding.cannotTell && !finding.check.leavesUnread).length,
    unreadSite: diagnostics[findings.findIndex((finding) => finding.check.leavesUnread === 'site')]?.message,
    hasRoot: config.root !== undefined,
    lines: Object.fromEntries(diagnostics.map(({ range: { start } }) => [start.line, served.lineText(start.line)])),
    hasUnknownRules: served.production.some(({ model: { document } }) =>
      document.lines.some((line) => line.hole && line.field?.scope !== 'file'),
    ),
    notes,
  };
}

/** `explanation` is Markdown. */
export function describeChecks(): (Pick<Check, 'code' | 'explanation' | 'needsCrawl'> & { severity: Severity })[] {
  return allChecks.map(({ code, severities: [severity], explanation, needsCrawl }) => ({
    code,
    severity,
    explanation,
    needsCrawl,
  }));
}
