import { firstWhere } from '../support/collections';
import type { Span, SpanEdit } from '../support/edits';
import { type Piece, textOf } from './source';

/** A piece, and where it stands in the rendering. */
interface Placed {
  piece: Piece;
  from: number;
  to: number;
}

const isWritten = ({ piece }: Placed): boolean => piece.kind === 'literal' || piece.kind === 'escape';

/** The part of the source behind what a span of the rendering covers of one piece. */
function behind({ piece, from, to }: Placed, { start, end }: Span): Span {
  if (piece.kind !== 'literal') return { start: piece.start, end: piece.end };
  return { start: piece.start + Math.max(start - from, 0), end: piece.end - Math.max(to - end, 0) };
}

/** The same characters, as spans that are in order and apart. */
function merged(spans: readonly Span[]): Span[] {
  const all: Span[] = [];
  for (const { start, end } of spans.toSorted((one, other) => one.start - other.start)) {
    const last = all.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else all.push({ start, end });
  }
  return all;
}

/** The way between offsets in a rendering and offsets in its source. */
export class SourceMap {
  readonly text: string;
  private readonly placed: Placed[];
  private served: Span[] | undefined;

  constructor(pieces: readonly Piece[]) {
    let length = 0;
    this.placed = pieces.map((piece) => ({ piece, from: length, to: (length += piece.text.length) }));
    this.text = textOf({ pieces });
  }

  /** What the author wrote for a span. Where that lies in several places, the one that gives its last words. */
  toSource(span: Span): Span {
    const covered = span.start < span.end ? this.covering(span) : this.touching(span.start);
    const hasWords = ({ from, to }: Placed): boolean =>
      /\S/.test(this.text.slice(Math.max(from, span.start), Math.min(to, span.end)));
    const written = covered.filter(isWritten);
    const ifAny = (some: Placed[]): Placed[] | undefined => (some.length > 0 ? some : undefined);
    const chosen = ifAny(written.filter(hasWords)) ?? ifAny(covered.filter(hasWords)) ?? ifAny(written) ?? covered;
    const spans = chosen.map((placed) => behind(placed, span));
    return (
      spans.reduceRight<Span | undefined>(
        (after, { start, end }) => (!after || end === after.start ? { start, end: after?.end ?? end } : after),
        undefined,
      ) ?? { start: 0, end: 0 }
    );
  }

  /** Undefined where the source has text that is not served, such as a tag or the code around a string. */
  toRendering(offset: number): number | undefined {
    const holding = this.placed.filter(({ piece }) => piece.start <= offset && offset <= piece.end);
    const found = holding.findLast(({ piece }) => piece.kind === 'literal') ?? holding.find(isWritten);
    if (found?.piece.kind === 'literal') return found.from + offset - found.piece.start;
    return found && (offset === found.piece.end ? found.to : found.from);
  }

  /** Whether any text of the rendering comes from this character of the source. */
  serves(offset: number): boolean {
    const served = (this.served ??= merged(this.placed.map(({ piece }) => piece)));
    return (served[firstWhere(served, ({ end }) => end > offset)]?.start ?? Infinity) <= offset;
  }

  /** The ways to make an edit of the rendering in the source's literal text, the likeliest first. */
  toSourceEdits(edit: SpanEdit): SpanEdit[][] {
    const write = (placed: Placed, span: Span): SpanEdit | undefined => {
      const text = placed.piece.encode ? placed.piece.encode(edit.text) : edit.text;
      return text === undefined ? undefined : { ...span, text };
    };
    if (edit.start === edit.end) {
      const places = this.touching(edit.start).filter(isWritten);
      // Whole lines that go above a line belong with that line.
      const isAbove = /[\r\n]$/.test(edit.text) && !/^[\r\n]/.test(edit.text);
      // What goes in front of a word belongs with that word, and not with whatever happens to be printed before it.
      const isPrefix = !/[\r\n]/.test(edit.text) && /^\s\S/.test(this.text.slice(edit.start - 1, edit.start + 1));
      if (isAbove || isPrefix) places.reverse();
      const startsLine = isPrefix && this.text[edit.start - 1] === '\n';
      return places.slice(0, startsLine ? 1 : undefined).flatMap((placed) => {
        const { piece, from } = placed;
        const at =
          piece.kind === 'literal' ? piece.start + edit.start - from : edit.start === from ? piece.start : piece.end;
        const written = write(placed, { start: at, end: at });
        return written ? [[written]] : [];
      });
    }
    const [first, ...rest] = this.covering(edit);
    if (!first || ![first, ...rest].every(isWritten)) return [];
    const written = write(first, behind(first, edit));
    return written ? [[written, ...rest.map((placed) => ({ ...behind(placed, edit), text: '' }))]] : [];
  }

  private covering(span: Span): Placed[] {
    return this.touching(span.start, span.end).filter(({ from, to }) => from < span.end && to > span.start);
  }

  private touching(start: number, end = start): Placed[] {
    const { placed } = this;
    return placed.slice(
      firstWhere(placed, ({ to }) => to >= start),
      firstWhere(placed, ({ from }) => from > end),
    );
  }
}
