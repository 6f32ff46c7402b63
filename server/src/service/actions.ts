import type { Fix } from '../checks/check';
import { ignoreInFile, ignoreOnLine } from '../checks/ignore-fixes';
import { pinAt, suggestsPolicy } from '../features/editing/pin';
import { deadRuleCodes } from '../features/rewriting/fix-all';
import type { Position, Range, TextEdit } from '../protocol/text';
import { uniqueBy } from '../support/collections';
import { Positions } from '../support/positions';
import { Refusal } from '../support/refusal';
import { showHoles } from '../syntax/holes';
import { hasContent } from '../syntax/line';
import type { Analysis } from './analysis';
import { toDiagnostic, type Diagnostic } from './diagnostics';
import { findingsOf, type PlacedFinding } from './findings';
import type { ParsedRendering } from './parsed-rendering';
import { editByPlan, isPlan } from './planned-edits';
import { likelyFixableIn, safelyFixableIn } from './rewriting';
import { editedOnly, editSource, likelyEdits, textEditsOf, type SourceEdit } from './source-edits';

/** What can be done at a place in the source. */

export interface Action {
  title: string;
  edits: TextEdit[];
  /** The edits hold snippet syntax. */
  isSnippet?: boolean;
  isSafe?: boolean;
  /** The one to take if the user does not choose. */
  isPreferred?: boolean;
  /** The diagnostic that it mends. */
  mends?: Diagnostic;
}

/** `likely` edits are not proven. They tell what to offer, and `provenFix` gives the edits to make. */
export type Certainty = 'proven' | 'likely';

/** Names a quick fix within one version of a source. */
export interface FixName {
  code: string;
  start: Position;
  title: string;
}

export type QuickFix = Action & { name: FixName };

/** A selection can hold thousands of findings, and a menu cannot. */
const mostFindings = 20;

/** None where the fix does not map to literal text. */
export function actionFor(
  analysis: Analysis,
  rendering: ParsedRendering,
  fix: Fix,
  isSafe = false,
  certainty: Certainty = 'proven',
): Action[] {
  const { title, isSnippet } = fix;
  if (isSnippet && analysis.source.kind !== 'plain') return [];
  const proven = (): SourceEdit | undefined =>
    isPlan(fix) ? editByPlan(analysis, rendering, fix) : editSource(analysis, rendering, fix.edits, isSafe);
  const edits = certainty === 'likely' ? likelyEdits(analysis, rendering, fix.edits) : proven()?.edits;
  return edits ? [{ title: showHoles(title), edits, isSnippet, isSafe }] : [];
}

function fixesFor(analysis: Analysis, placed: PlacedFinding, certainty: Certainty): Action[] {
  const { finding, rendering } = placed;
  const { document } = rendering.model;
  // The editor would write back a mark in place of each character that it could not decode.
  if (document.origin.undecodable !== undefined && analysis.source.text.includes('\uFFFD')) return [];
  const actions = [
    ...(finding.safeFix ? actionFor(analysis, rendering, finding.safeFix(), true, certainty) : []),
    ...(finding.fixes?.() ?? []).flatMap((fix) =>
      fix.isIgnore
        ? ignoreActions(analysis, placed, fix, 'ignore', certainty)
        : actionFor(analysis, rendering, fix, false, certainty),
    ),
  ].map((action, at) => ({
    ...action,
    mends: toDiagnostic(analysis, placed),
    isPreferred: action.isSafe || (at === 0 && finding.code === 'failed-expectation'),
  }));
  if (!document.isOverLimit) return actions;
  const cut = '(moves the 500 KiB cut, which changes the rules there)';
  return actions.map((action) => ({ ...action, title: `${action.title} ${cut}`, isSafe: false, isPreferred: false }));
}

/** A comment of a generator's own above a line, unless that would land inside a string. */
function codeComment(analysis: Analysis, line: number, title: string, words: string, certainty: Certainty): Action[] {
  const { kind, text } = analysis.source;
  if (kind !== 'code') return [];
  const positions = new Positions(text);
  const start = Math.max(positions.offsetAt({ line, character: 0 }), text.startsWith('\uFEFF') ? 1 : 0);
  const indent = /^[ \t]*/.exec(positions.lineText(line))?.[0] ?? '';
  const comment = `${indent}// ${words}${text.includes('\r\n') ? '\r\n' : '\n'}`;
  const spans = [{ start, end: start, text: comment }];
  const edits = certainty === 'likely' ? textEditsOf(analysis, spans) : editedOnly(analysis, spans, [], true)?.edits;
  return edits ? [{ title, edits }] : [];
}

/** A comment anywhere else would become part of a value, such as an item of a list that a loop prints. */
function isAtEdgeOfLine({ source }: Analysis, { edits }: Action): boolean {
  if (source.kind === 'plain') return true;
  const positions = new Positions(source.text);
  return edits.every(({ range: { start }, newText }) => {
    const isWholeLine = /[\r\n]$/.test(newText);
    return isWholeLine || start.character === positions.lineText(start.line).length;
  });
}

function ignoreActions(
  analysis: Analysis,
  { finding, rendering, range }: PlacedFinding,
  fix: Fix,
  scope: 'ignore' | 'ignore-file',
  certainty: Certainty,
): Action[] {
  const line = scope === 'ignore' ? range.start.line : 0;
  const inCode = codeComment(analysis, line, fix.title, `robots-lens: ${scope} ${finding.code}`, certainty);
  if (inCode.length > 0) return inCode;
  return actionFor(analysis, rendering, fix, true, certainty)
    .filter((each) => isAtEdgeOfLine(analysis, each))
    .map((each) => ({ ...each, isSafe: false }));
}

function ignoreFixesFor(analysis: Analysis, placed: PlacedFinding, certainty: Certainty): Action[] {
  const { code, endsChecking, cannotTell, line: number } = placed.finding;
  const { document } = placed.rendering.model;
  if ((endsChecking && !cannotTell) || document.isOverLimit || code === 'wrong-encoding') return [];
  const line = document.line(number);
  // A closed site has "Mark as intended" among its fixes.
  const onLine = hasContent(line) && code !== 'blocks-everything' && !endsChecking;
  return [
    ...(onLine ? ignoreActions(analysis, placed, ignoreOnLine(line, code), 'ignore', certainty) : []),
    ...ignoreActions(analysis, placed, ignoreInFile(document, code), 'ignore-file', certainty),
  ];
}

export interface QuickFixes {
  fixes: QuickFix[];
  /** A rule here does nothing, and so do others. */
  hasMoreDeadRules: boolean;
  ignores: QuickFix[];
}

function named({ finding: { code }, range: { start } }: PlacedFinding, actions: Action[]): QuickFix[] {
  return actions.map((action) => ({ ...action, name: { code, start, title: action.title } }));
}

function isFixedByAll(analysis: Analysis, placed: PlacedFinding, certainty: Certainty): boolean {
  return certainty === 'likely' ? likelyFixableIn(analysis)(placed) : safelyFixableIn(analysis).has(placed);
}

/** `ofAll` is how certain it must be that other dead rules can go too. */
export function quickFixesIn(
  analysis: Analysis,
  { start, end }: Range,
  certainty: Certainty = 'proven',
  ofAll = certainty,
): QuickFixes {
  const here = findingsOf(analysis)
    .filter(({ range }) => range.start.line >= start.line && range.start.line <= end.line)
    .slice(0, mostFindings);
  const isDead = (placed: PlacedFinding): boolean =>
    deadRuleCodes.includes(placed.finding.code) && isFixedByAll(analysis, placed, ofAll);
  const dead = here.find(isDead);
  return {
    fixes: here.flatMap((placed) => named(placed, fixesFor(analysis, placed, certainty))),
    hasMoreDeadRules: dead !== undefined && findingsOf(analysis).some((other) => other !== dead && isDead(other)),
    ignores: uniqueBy(here, ({ finding }) => finding.code).flatMap((placed) =>
      named(placed, ignoreFixesFor(analysis, placed, certainty)),
    ),
  };
}

/** Refuses a fix that was offered as likely, and does not hold. */
export function provenFix(analysis: Analysis, { code, start, title }: FixName): Action {
  const placed = findingsOf(analysis).find(
    ({ finding, range }) =>
      finding.code === code && range.start.line === start.line && range.start.character === start.character,
  );
  for (const actionsFor of [fixesFor, ignoreFixesFor]) {
    const action = placed && actionsFor(analysis, placed, 'proven').find((each) => each.title === title);
    if (action) return action;
  }
  throw new Refusal('This fix might change more than it says, so the file is left as it is.');
}

export function hasSafeFixes(analysis: Analysis, certainty: Certainty): boolean {
  return findingsOf(analysis).some((placed) => isFixedByAll(analysis, placed, certainty));
}

/** What fits almost any line, and so waits to be asked for. */
export function rewritesAt(analysis: Analysis, inSource: Position): { actions: Action[]; suggestsPolicy: boolean } {
  const at = analysis.at(inSource);
  if (!at) return { actions: [], suggestsPolicy: false };
  const { file, position, rendering } = at;
  const pin = analysis.production.includes(rendering) ? pinAt(file, position) : undefined;
  const actions = pin ? actionFor(analysis, rendering, pin, true) : [];
  return { actions, suggestsPolicy: suggestsPolicy(file.model, position) };
}
