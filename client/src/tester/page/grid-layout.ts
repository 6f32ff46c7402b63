/** The same as in tester.css. */
const lineHeight = 17;
const rowPadding = 6;
const cellPadding = 12;

/** The explanation shows a longer URL whole. */
const mostLines = 4;
const leastUrlWidth = 100;
const roomyUrlWidth = 260;
const agentWidths = { roomy: 96, compact: 24 };
/** The row's worst verdict and a space. */
const markLength = 2;

/** Where the rows and columns lie. URLs wrap, and get all the width that the verdicts can spare. */
export class GridLayout {
  /** Verdicts are marks without words. */
  readonly isCompact: boolean;
  /** Not all columns fit. Each URL then carries its worst verdict, and the counts come last. */
  readonly isScrolling: boolean;
  readonly urlWidth: number;
  readonly columns: string;
  /** The top of each row, and then the bottom of the last. */
  private readonly tops = [0];

  /** `letterWidth` is that of the URLs' monospaced font. */
  constructor(urlLengths: readonly number[], agents: number, countWidth: number, width: number, letterWidth: number) {
    this.isCompact = width < roomyUrlWidth + countWidth + agents * agentWidths.roomy;
    const agentWidth = this.isCompact ? agentWidths.compact : agentWidths.roomy;
    const spare = width - agents * agentWidth;
    this.isScrolling = spare - countWidth < leastUrlWidth;
    this.urlWidth = this.isScrolling ? Math.max(leastUrlWidth, Math.floor(width / 2), spare) : spare - countWidth;
    const rest = [countWidth ? `${countWidth}px` : '', `repeat(${agents}, ${agentWidth}px)`];
    this.columns = `${this.urlWidth}px ${(this.isScrolling ? rest.reverse() : rest).join(' ')}`;
    const perLine = Math.floor((this.urlWidth - cellPadding) / letterWidth);
    for (const length of urlLengths) {
      const lines = Math.ceil((length + (this.isScrolling ? markLength : 0)) / perLine) || 1;
      this.tops.push(this.height + rowPadding + lineHeight * Math.min(mostLines, lines));
    }
  }

  get height(): number {
    return this.tops.at(-1) ?? 0;
  }

  topOf(row: number): number {
    return this.tops[row] ?? this.height;
  }

  /** The first row that starts at or below `offset`. */
  rowAt(offset: number): number {
    const row = this.tops.findIndex((top) => top >= offset);
    return row < 0 ? this.tops.length - 1 : row;
  }
}
