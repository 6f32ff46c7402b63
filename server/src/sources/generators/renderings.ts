import { groupBy, oncePer } from '../../support/collections';
import type { Span } from '../../support/edits';
import { valueHole } from '../../syntax/holes';
import { branchesOf } from '../engine/branches';
import type { Outcome } from '../engine/explore';
import { withRepeats } from '../engine/repeats';
import type { Need, TextPiece } from '../engine/values';
import type { Printout } from '../printers/printer';
import type { Script } from '../script/modules/script';
import type { Piece, Rendering } from '../source';
import { withLineBreaks } from './editing/line-breaks';
import { lineReplacer } from './editing/replace-lines';
import { isShared } from './editing/shared-code';
import { linesOf, mergeSoftLines, type PrintedLine } from './lines';

/** Turns the runs of a generator into renderings. Runs that give the same rules become one. */

const linesIn = oncePer(({ pieces }: Printout): PrintedLine[] => linesOf(pieces));

/** Whole lines, among which are all that have a need. The others can be thousands. */
function aroundNeeds(pieces: readonly TextPiece[]): TextPiece[] {
  const kept: TextPiece[] = [];
  let [start, hasNeed] = [0, false];
  pieces.forEach(({ text, unknown }, at) => {
    hasNeed ||= Boolean(unknown?.needs?.length);
    if (!text.endsWith('\n') && at < pieces.length - 1) return;
    for (; hasNeed && start <= at; start++) kept.push(pieces[start] as TextPiece);
    start = at + 1;
    hasNeed = false;
  });
  return kept;
}

/** What could fill a hole in the rules. */
export function needsOf(printout: Printout): Need[] {
  return linesOf(aroundNeeds(printout.pieces)).flatMap(({ pieces, isSoft, text }) => {
    // In a route, what ends a comment or a long value may be a constant that goes on with more lines.
    const mayGoOn = !printout.layout && text.trimEnd().endsWith(valueHole) && !/:\s*.$/.test(text.trimEnd().slice(-3));
    return !isSoft || mayGoOn ? pieces.flatMap(({ unknown }) => unknown?.needs ?? []) : [];
  });
}

function piecesOf(script: Script, pieces: readonly TextPiece[], fallback: Span): Piece[] {
  const copies = groupBy(
    pieces.filter(({ text, encode }) => text && encode),
    ({ start }) => start,
  );
  return pieces.map((piece) => {
    const { kind, text, encode, input } = piece;
    const { start, end } = piece.start < 0 ? fallback : piece;
    if (!encode) return { kind, text, start, end, input };
    // A new line in a literal that is printed several times, such as the separator of a `join`, would be repeated too.
    const isRepeated = (copies.get(start)?.length ?? 0) > 1;
    const takes = (written: string): boolean =>
      !isShared(script, { start, end }) && !(isRepeated && written.includes('\n'));
    return { kind, text, start, end, encode: (written) => (takes(written) ? encode(written) : undefined) };
  });
}

/** The same for texts with the same rules from the same literals. */
function identityOf(printout: Printout): string {
  if (printout.isAbsent) return 'absent';
  const startOf = ({ pieces }: PrintedLine): number | undefined =>
    pieces.findLast(({ kind, text }) => kind === 'literal' && text.trim())?.start;
  return linesIn(printout)
    .filter(({ isSoft }) => !isSoft)
    .map((line) => `${startOf(line)}:${line.text.trim()}`)
    .join('\n');
}

/** `needs` are the imports that could fill a hole in the rules, or decide a condition. */
export function renderingsOfGenerator(
  script: Script,
  outcomes: readonly Outcome<Printout>[],
  fallback: Span,
): { renderings: Rendering[]; needs: Need[] } {
  const branches = branchesOf(withRepeats(outcomes), identityOf);
  const asked = branches.length > 1 ? outcomes.flatMap(({ run }) => run.decisions.made) : [];
  const needs = [
    ...asked.flatMap((decision) => decision.needs ?? []),
    ...outcomes.flatMap(({ result }) => needsOf(result)),
  ];
  const renderings = branches.flatMap(({ outcomes: [first, ...others], ...branch }): Rendering[] => {
    if (first.result.isAbsent) return [];
    const versionOf = ({ result }: Outcome<Printout>): Printout & { lines: PrintedLine[] } => ({
      ...result,
      lines: linesIn(result),
    });
    const version = mergeSoftLines([versionOf(first), ...others.map(versionOf)]);
    const pieces = piecesOf(
      script,
      version.lines.flatMap((line) => line.pieces),
      fallback,
    );
    const replaceLines = lineReplacer(script, version.lines, version);
    const layOut: Rendering['layOut'] = (edits) => withLineBreaks(script, edits);
    return [{ ...branch, pieces, replaceLines, layOut, isFromObject: version.layout !== undefined }];
  });
  return { renderings, needs };
}
