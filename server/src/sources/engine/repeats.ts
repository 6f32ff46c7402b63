/**
 * A loop over an unknown list was run once. That one copy stands for any number if it is whole lines without an agent
 * line: among the rules of several copies the winner is also the winner in its own copy, so a verdict on which all
 * single copies agree holds for them together. Any other copy is followed by a hole for the rest.
 */
import { groupBy } from '../../support/collections';
import { fields } from '../../syntax/fields';
import { linesHole, valueHole } from '../../syntax/holes';
import { hasContent, parseLines } from '../../syntax/line';
import { textOf, type Piece } from '../source';
import type { Outcome } from './explore';
import type { Run } from './run';
import { computed, hole } from './text';
import type { TextPiece } from './values';
import { inputOf } from './ways';

export interface Printed {
  pieces: readonly TextPiece[];
}

interface PlacedCopy {
  run: Run;
  /** The mark at its end. */
  mark: TextPiece;
  text: string;
  startsLine: boolean;
  endsLine: boolean;
}

/** Whether only spaces lie between `at` and the end of the line, going in `direction`. */
function isAtLineEdge(text: string, at: number, direction: 1 | -1): boolean {
  while (text[at] === ' ' || text[at] === '\t') at += direction;
  return at < 0 || at >= text.length || text[at] === '\n' || text[at] === '\r';
}

function placedCopies({ run, result }: Outcome<Printed>): PlacedCopy[] {
  if (!result.pieces.some(({ turn }) => turn)) return [];
  const whole = textOf(result);
  const starts: number[] = [];
  let end = 0;
  return result.pieces.flatMap((mark) => {
    end += mark.text.length;
    if (mark.turn?.isStart) starts.push(end);
    if (!mark.turn || mark.turn.isStart) return [];
    const start = starts.pop() ?? 0;
    const { separator } = mark.turn;
    const endsLine = isAtLineEdge(whole, end, 1);
    // A separator is a line break, which the last copy must get from what follows.
    const startsLine = isAtLineEdge(whole, start - 1, -1) && (endsLine || !separator);
    return { run, mark, text: whole.slice(start, end) + separator, startsLine, endsLine };
  });
}

function keepsGroups(text: string): boolean {
  return parseLines(text).every((line) => !hasContent(line) || (line.field && line.field !== fields.userAgent));
}

/** An Allow that does nothing in its own copy may be needed against a Disallow of another, and the other way round. */
function mayContradict(texts: readonly string[]): boolean {
  const rules = [...new Set(texts)]
    .map((text) => parseLines(text).filter(({ field }) => field === fields.allow || field === fields.disallow))
    .filter((lines) => lines.length > 0);
  const all = rules.flat();
  const hasBothKinds = all.some(({ field }) => field !== all[0]?.field);
  return rules.length > 1 && hasBothKinds && all.some(({ value }) => !value.includes(valueHole));
}

/** What follows a copy of a loop, given all its copies in all runs. */
function restAfter(copies: readonly PlacedCopy[]): (copy: PlacedCopy) => Piece[] {
  if (copies.every(({ text }) => text === '')) return () => [];
  const endWithBreak = copies.every(({ text, startsLine }) => startsLine && isAtLineEdge(text, text.length - 1, -1));
  const startWithBreak = copies.every(({ text, endsLine }) => endsLine && isAtLineEdge(text, 0, 1));
  if (!endWithBreak && !startWithBreak) {
    const spansLines = copies.some(({ text }) => /[\r\n]/.test(text) || text.includes(linesHole));
    return ({ mark, startsLine }) => [hole(mark, startsLine || spansLines)];
  }
  const texts = copies.map(({ text }) => text);
  if (texts.every((text) => text.trim() === linesHole)) return () => [];
  if (texts.every(keepsGroups) && !mayContradict(texts)) return () => [];
  return ({ mark }) =>
    endWithBreak ? [hole(mark, true), computed(mark, '\n')] : [computed(mark, '\n'), hole(mark, true)];
}

function named(piece: TextPiece, run: Run): TextPiece {
  const input = piece.unknown && inputOf(run, piece.unknown.key);
  return input ? { ...piece, input: input.names[0] } : piece;
}

/** The outcomes without the marks of turns, with holes for the turns that were not run, and with the holes named. */
export function withRepeats<Result extends Printed>(outcomes: readonly Outcome<Result>[]): Outcome<Result>[] {
  const rests = new Map<TextPiece, Piece[]>();
  for (const copies of groupBy(outcomes.flatMap(placedCopies), ({ mark }) => mark.turn?.loop).values()) {
    const prints = copies.some(({ text }) => text.trim() !== '');
    const restOf = restAfter(copies);
    for (const copy of copies) {
      // A list whose every item is skipped is like an empty one.
      if (prints && copy.text.trim() === '') copy.run.isUnlikely = true;
      rests.set(copy.mark, restOf(copy));
    }
  }
  return outcomes.map(({ run, result }) => {
    const pieces: TextPiece[] = [];
    for (const piece of result.pieces) {
      if (piece.turn) pieces.push(...(rests.get(piece) ?? []));
      else pieces.push(named(piece, run));
    }
    return { run, result: { ...result, pieces } };
  });
}
