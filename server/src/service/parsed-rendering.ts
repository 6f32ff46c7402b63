import type { Model } from '../matching/model';
import type { Position, Range } from '../protocol/text';
import { textOf, type Piece, type Rendering } from '../sources/source';
import { SourceMap } from '../sources/source-map';
import { Positions } from '../support/positions';
import type { Origin } from '../syntax/document';
import { contentRange, rangeOn } from '../syntax/editing/edits';
import { hasContent, type Line } from '../syntax/line';

/** One text that a source may serve: its model, and the way between its positions and the source's. */
export interface ParsedRendering {
  readonly model: Model;
  /** Possible but not meant, as when a list that a loop prints is empty. Its findings are not reported. */
  readonly isUnlikely?: boolean;
  toSource(range: Range): Range;
  toRendering(position: Position): Position | undefined;
  /** Whether it has the text that stands at this position of the source. */
  serves(position: Position): boolean;
}

/** A plain file needs no map. */
export function asItIs(model: Model): ParsedRendering {
  return { model, toSource: (range) => range, toRendering: (position) => position, serves: () => true };
}

/** A tag prints the same value with these as without. */
const trimMarks = /(?<=^\{[{%])-|-(?=(?:[%}]\}|%>)$)/g;

export class MappedRendering implements ParsedRendering {
  readonly model: Model;
  /** The model's text less the source's own comments, which follow it. */
  readonly served: string;
  readonly map: SourceMap;
  readonly positions: Positions;

  constructor(
    readonly rendering: Rendering,
    comments: readonly Piece[],
    readonly inSource: Positions,
    commentedLines: ReadonlySet<number>,
    parse: (text: string, origin: Origin) => Model,
  ) {
    const { pieces, mayBeProduction } = rendering;
    this.served = textOf(rendering);
    this.map = new SourceMap([...pieces, ...comments]);
    this.positions = new Positions(this.map.text);
    const sourceLineOf = (line: Line): number =>
      this.toSource(hasContent(line) ? contentRange(line) : rangeOn(line, 0, line.text.length)).start.line;
    const holeSources = pieces.flatMap(({ kind, start, end }) =>
      kind === 'hole' ? inSource.text.slice(start, end).replace(trimMarks, '') : [],
    );
    const hasSourceComment = ({ sourceLine }: Line): boolean => commentedLines.has(sourceLine);
    this.model = parse(this.map.text, { sourceLineOf, hasSourceComment, holeSources, mayBeProduction });
  }

  get isUnlikely(): boolean | undefined {
    return this.rendering.isUnlikely;
  }

  toSource(range: Range): Range {
    const { start, end } = this.inSource.rangeOf(this.map.toSource(this.positions.spanOf(range)));
    const spreads = range.start.line === range.end.line && start.line !== end.line;
    return { start, end: spreads ? { line: start.line, character: this.inSource.lineText(start.line).length } : end };
  }

  toRendering(position: Position): Position | undefined {
    const offset = this.map.toRendering(this.inSource.offsetAt(position));
    return offset === undefined ? undefined : this.positions.positionAt(offset);
  }

  serves(position: Position): boolean {
    return this.map.serves(this.inSource.offsetAt(position));
  }
}
