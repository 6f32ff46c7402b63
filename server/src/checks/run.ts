import { Budget } from '../matching/budget';
import { DeadRules } from '../matching/dead-rules';
import type { Model } from '../matching/model';
import type { SiteFacts } from '../site/site-facts';
import { likelyMeant } from '../support/spelling';
import { quote } from '../support/wording';
import { ignoresIn } from '../syntax/comments';
import type { Line } from '../syntax/line';
import { allChecks, type StagedCheck } from './all';
import { messageOf, type CheckContext, type Finding, type Severity } from './check';
import { withoutPolicyNotes } from './policy-lines';
import { HiddenLines, hidesSiblings } from './stages';

export type SeverityOverrides = Readonly<Record<string, Severity | 'off' | undefined>>;

export interface CheckOptions {
  siteFacts?: SiteFacts;
  severities?: SeverityOverrides;
  /** For ignore comments that the rendering does not hold, such as those in a template's own language. */
  ignoredAt?: (line: Line) => readonly string[];
  ignoredInFile?: readonly string[];
  /** Told of a check that throws, while the others go on. Without it the exception passes through. */
  onFault?: (code: string, error: unknown) => void;
}

/** Every finding of the file, in line order. stages.ts says which findings hide which. */
export function runChecks(model: Model, options: CheckOptions = {}, checks = allChecks): Finding[] {
  const hidden = new HiddenLines();
  const context = contextFor(model, options, hidden);
  const findings: Finding[] = [];
  let last: Finding | undefined;
  for (const check of checks) {
    // Where the whole cannot be told, the lines that are known can still be misspelled.
    if (last && !(last.cannotTell && check.stage === 'line')) continue;
    try {
      for (const finding of findingsOf(check, context, options, hidden)) findings.push(finding);
    } catch (error) {
      if (!options.onFault) throw error;
      options.onFault(check.code, error);
    }
    if (findings.at(-1)?.endsChecking) last = findings.at(-1);
  }
  return withoutPolicyNotes(model, findings).sort((one, other) => one.line - other.line);
}

function contextFor(model: Model, { siteFacts = {} }: CheckOptions, hidden: HiddenLines): CheckContext {
  const budget = Budget.forChecks();
  return {
    model,
    catalogue: model.catalogue,
    document: model.document,
    siteFacts,
    budget,
    deadRules: new DeadRules(model, budget),
    isAccountedFor: ({ number }) => hidden.has('rule', number),
    hasFinding: ({ number }) => hidden.has('rule', number) || hidden.found.has(number),
  };
}

const codes = allChecks.map(({ code }) => code);
const isCode = (word: string): boolean => codes.includes(word);

const describeSlip = (word: string, code: string): string =>
  `The ignore comment does not hide this, because no check is called ${quote(word)}. Did you mean ${code}?`;

function* findingsOf(
  check: StagedCheck,
  context: CheckContext,
  { severities, ignoredAt, ignoredInFile = [] }: CheckOptions,
  hidden: HiddenLines,
): Generator<Finding> {
  const { code, stage } = check;
  const override = severities?.[code];
  if (override === 'off') {
    if (hidesSiblings(stage)) for (const draft of check.find(context)) hidden.hideSiblings(stage, draft);
    return;
  }
  const { document } = context;
  const ignores = ignoresIn(document);
  const inFile = [...ignores.file, ...ignoredInFile];
  const isNear = (word: string): boolean => !isCode(word) && likelyMeant(word, codes) === code;
  const [isIgnoredInFile, slipInFile] = [inFile.includes(code), inFile.find(isNear)];
  for (const draft of check.find(context)) {
    const { line } = draft.range.start;
    if (hidden.has(stage, line)) continue;
    // An ignore comment accepts the consequences too, so they are hidden first.
    hidden.hideConsequences(stage, draft);
    const onLine = ignores.lines.get(line) ?? ignoredAt?.(document.line(line)) ?? [];
    if (isIgnoredInFile || onLine.includes(code) || ignoredAt?.(document.line(line)).includes(code)) continue;
    const slip =
      onLine.length > 0 && !onLine.some(isCode)
        ? (onLine.find(isNear) ?? onLine[0])
        : (onLine.find(isNear) ?? slipInFile);
    const explained = slip ? { ...draft, message: `${messageOf(draft)} ${describeSlip(slip, code)}` } : draft;
    yield Object.assign(explained, { check, code, severity: override ?? draft.severity ?? check.severities[0], line });
  }
}
