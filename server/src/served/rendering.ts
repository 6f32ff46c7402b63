import { Model } from '../matching/model';
import type { ServedText } from '../protocol/files';
import type { Position, Range, TextEdit } from '../protocol/text';
import { textOf, type Piece, type Rendering } from '../sources/source';
import { SourceMap } from '../sources/source-map';
import { spanEditsOf, type SpanEdit } from '../support/edits';
import { Positions } from '../support/positions';
import { clip, oneLine } from '../support/wording';
import type { Origin } from '../syntax/document';
import { contentRange, rangeOn } from '../syntax/editing/edits';
import { hasContent, type Line } from '../syntax/line';

/** One text that a source may serve: its model, and the way between its positions and the source's. */
export interface ParsedRendering {
  readonly model: Model;
  /** What is served. In the model, the source's own `expect:` and `robots-lens:` comments follow it. */
  readonly text: string;
  readonly mayBeProduction: boolean;
  /** Possible but not meant, as when a list that a loop prints is empty. Its findings are not reported. */
  readonly isUnlikely?: boolean;
  /** For a reader, with the source's own words in each hole. */
  shown(): ServedText;
  toSource(range: Range): Range;
  /** For a range of several lines, whose `parts` are in the source's positions already. */
  enclosing(range: Range, parts: readonly Range[]): Range;
  toRendering(position: Position): Position | undefined;
  /** Whether it has the text that stands at this position of the source. */
  serves(position: Position): boolean;
  linesFrom(sourceLine: number): readonly Line[];
  /** Of these edits, those of lines that the source has just as they are served, in the source's positions. */
  literalEdits(edits: TextEdit[]): TextEdit[];
}

/** A plain file is its own rendering, and needs no map. */
export function verbatim(model: Model): ParsedRendering {
  const { document } = model;
  return {
    model,
    text: document.text,
    mayBeProduction: true,
    shown: () => ({ text: document.text, mayBeProduction: true, hasHoles: false }),
    toSource: (range) => range,
    enclosing: (range) => range,
    toRendering: (position) => position,
    serves: () => true,
    linesFrom: (line) => [document.line(line)],
    literalEdits: (edits) => edits,
  };
}

/** What the renderings of one source share. */
export interface MappedSource {
  positions: Positions;
  /** To follow each rendering. */
  comments: readonly Piece[];
  commentedLines: ReadonlySet<number>;
}

/** A tag prints the same value with these as without. */
const trimMarks = /(?<=^\{[{%])-|-(?=(?:[%}]\}|%>)$)/g;

export class MappedRendering implements ParsedRendering {
  readonly model: Model;
  readonly text: string;
  readonly mayBeProduction: boolean;
  readonly isUnlikely: boolean | undefined;
  readonly map: SourceMap;
  readonly positions: Positions;
  private readonly inSource: Positions;

  constructor(
    readonly rendering: Rendering,
    { positions: inSource, comments, commentedLines }: MappedSource,
    parse: (text: string, origin: Origin) => Model,
  ) {
    const { pieces, mayBeProduction } = rendering;
    this.text = textOf(rendering);
    this.mayBeProduction = mayBeProduction;
    this.isUnlikely = rendering.isUnlikely;
    this.map = new SourceMap([...pieces, ...comments]);
    this.positions = new Positions(this.map.text);
    this.inSource = inSource;
    const sourceLineOf = (line: Line): number =>
      this.toSource(hasContent(line) ? contentRange(line) : rangeOn(line, 0, line.text.length)).start.line;
    const holeSources = pieces
      .filter(({ kind }) => kind === 'hole')
      .map(({ start, end }) => inSource.text.slice(start, end).replace(trimMarks, ''));
    const hasSourceComment = ({ sourceLine }: Line): boolean => commentedLines.has(sourceLine);
    this.model = parse(this.map.text, { sourceLineOf, hasSourceComment, holeSources, mayBeProduction });
  }

  shown(): ServedText {
    const { pieces, mayBeProduction } = this.rendering;
    const texts = pieces.map(({ kind, text, start, end, label }) =>
      kind === 'hole' ? `‹${label ?? (clip(oneLine(this.inSource.text.slice(start, end)), 60) || 'unknown')}›` : text,
    );
    const hasHoles = pieces.some(({ kind }) => kind === 'hole');
    return { text: texts.join(''), condition: this.model.condition, mayBeProduction, hasHoles };
  }

  toSource(range: Range): Range {
    const { start, end } = this.inSource.rangeOf(this.map.toSource(this.positions.spanOf(range)));
    const spreads = range.start.line === range.end.line && start.line !== end.line;
    return { start, end: spreads ? { line: start.line, character: this.inSource.lineText(start.line).length } : end };
  }

  enclosing(_range: Range, parts: readonly Range[]): Range {
    const lines = parts.map(({ start }) => start.line);
    return { start: { line: Math.min(...lines), character: 0 }, end: { line: Math.max(...lines) + 1, character: 0 } };
  }

  toRendering(position: Position): Position | undefined {
    const offset = this.map.toRendering(this.inSource.offsetAt(position));
    return offset === undefined ? undefined : this.positions.positionAt(offset);
  }

  serves(position: Position): boolean {
    return this.map.serves(this.inSource.offsetAt(position));
  }

  linesFrom(sourceLine: number): Line[] {
    return this.model.document.lines.filter((line) => line.sourceLine === sourceLine);
  }

  literalEdits(edits: TextEdit[]): TextEdit[] {
    const sourceLineOf = (number: number): number | undefined => {
      const { sourceLine, text, hole } = this.model.document.line(number);
      return !hole && this.inSource.lineText(sourceLine) === text ? sourceLine : undefined;
    };
    return edits.flatMap(({ range: { start, end }, newText }) => {
      const line = sourceLineOf(start.line);
      if (line === undefined) return [];
      // A blank line beside a tag may be there for another branch, or be trimmed.
      const movesLines = start.line !== end.line || /[\r\n]/.test(newText);
      if (movesLines && (sourceLineOf(start.line - 1) !== line - 1 || sourceLineOf(start.line + 1) !== line + 1))
        return [];
      return { range: { start: { ...start, line }, end: { ...end, line: line + end.line - start.line } }, newText };
    });
  }

  /** By their offsets in `text`. What goes below the source's own comments goes at the end of what is served. */
  spansOf(edits: readonly TextEdit[]): SpanEdit[] {
    const { length } = this.text;
    const breaks =
      this.text
        .slice(-4)
        .replaceAll('\r', '')
        .match(/\n{1,2}$/)?.[0].length ?? 0;
    const surplus = new RegExp(`^(?:\\r?\\n){0,${breaks}}`);
    return spanEditsOf(this.positions, edits).map(({ start, end, text }) => ({
      start: Math.min(start, length),
      end: Math.min(end, length),
      text: start > length ? text.replace(surplus, '') : text,
    }));
  }

  /** Whether the last character of the range is the source's own text, which an edit can change. */
  isEditableAt(range: Range): boolean {
    const { end } = this.positions.spanOf(range);
    return this.map.toSourceEdits({ start: end - 1, end, text: '' }).length > 0;
  }
}
