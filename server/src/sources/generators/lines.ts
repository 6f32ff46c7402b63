/** The lines of a generated text, and which of them can differ without changing a rule. */

import type { Span } from '../../support/edits';
import { linesHole, valueHole } from '../../syntax/holes';
import { hole, nowhere, slices } from '../engine/text';
import type { TextPiece } from '../engine/values';
import { textOf } from '../source';

export interface PrintedLine {
  pieces: readonly TextPiece[];
  text: string;
  /** A Sitemap, a Host or another pointer to an address, a comment or a blank line. */
  isSoft: boolean;
}

const softStart = /^[ \t]*(?:(?:sitemap|host|agentmap|schemamap|llms[\w.-]*)[ \t]*:[ \t]*|#|\r?\n?$)/i;

function lineOf(pieces: readonly TextPiece[]): PrintedLine {
  const text = textOf({ pieces });
  return { pieces, text, isSoft: softStart.test(text) && !text.includes(linesHole) };
}

/** An unknown is one value only after a field's colon, or in a comment. Anywhere else it may hold whole lines. */
function widenHoles(pieces: readonly TextPiece[]): readonly TextPiece[] {
  if (pieces.every(({ kind }) => kind !== 'hole')) return pieces;
  let isInValue = false;
  return pieces.map((piece) => {
    // What follows a sitemap's whole name is no part of it.
    if (piece.kind !== 'hole') isInValue = (isInValue || /[:#]/.test(piece.text)) && !piece.text.endsWith('.xml');
    return piece.kind === 'hole' && !isInValue ? { ...piece, text: linesHole } : piece;
  });
}

export function linesOf(pieces: readonly TextPiece[]): PrintedLine[] {
  const text = textOf({ pieces });
  const spans: Span[] = [];
  let start = 0;
  do {
    const end = text.indexOf('\n', start) + 1 || text.length;
    spans.push({ start, end });
    start = end;
  } while (start < text.length);
  return slices({ pieces }, spans).map((line) => lineOf(widenHoles(line.pieces)));
}

/** The line with a hole for its value. */
function blurred({ pieces, text }: PrintedLine): PrintedLine {
  const start = softStart.exec(text)?.[0].length ?? 0;
  const end = Math.max(start, text.trimEnd().length);
  const [head = [], value = [], tail = []] = slices({ pieces }, [
    { start: 0, end: start },
    { start, end },
    { start: end, end: text.length },
  ]).map((slice) => slice.pieces);
  return lineOf([...head, hole(value.find((piece) => piece.text) ?? nowhere), ...tail]);
}

/**
 * One text for several that differ only in soft lines: the one with the most of them, and among those the one that
 * leaves most to the environment. A line that is not the same in all has a hole, so no fallback is taken for the truth.
 */
export function mergeSoftLines<Version extends { lines: readonly PrintedLine[] }>(
  versions: readonly [Version, ...Version[]],
): Version {
  const holes = ({ lines }: Version): number => lines.filter(({ text }) => text.includes(valueHole)).length;
  const [chosen = versions[0], ...others] = versions.toSorted(
    (one, other) => other.lines.length - one.lines.length || holes(other) - holes(one),
  );
  const texts = others.map(({ lines }) => new Set(lines.map(({ text }) => text.trim())));
  const lines = chosen.lines.map((line) => {
    const text = line.text.trim();
    const stays = !line.isSoft || text === '' || text.includes(valueHole) || texts.every((other) => other.has(text));
    return stays || text.startsWith('#') ? line : blurred(line);
  });
  return { ...chosen, lines };
}
