import type { ListRow, UrlList } from '../../../server/src/protocol/lists';
import type { CellLetter, Grid } from '../../../server/src/protocol/tester';
import type { View } from './saved-state';

export const figure = (value: number): string => value.toLocaleString('en');
export const rowCount = (rows: number): string => `${figure(rows)} ${rows === 1 ? 'row' : 'rows'}`;

const answers = {
  b: 'blocked',
  B: 'blocked',
  '?': 'no verdict',
  '-': 'no verdict',
  a: 'allowed',
  A: 'allowed',
} as const;
const order = Object.values(answers);

export type CellVerdict = (typeof order)[number];

/** The one result that the grid, the summary, the tab's title and the exported rows are drawn from. */
export class Result {
  readonly rows: readonly ListRow[];

  constructor(
    readonly list: UrlList,
    readonly grid: Grid,
    /** What "changed" compares with, such as "the last commit". */
    readonly baseline: string | undefined,
  ) {
    this.rows = list.rows;
  }

  letter(row: number, column: number, cells = this.grid.cells): CellLetter {
    return cells.charAt(row * this.grid.agents.length + column) as CellLetter;
  }

  answer(row: number, column: number): CellVerdict {
    return answers[this.letter(row, column)];
  }

  /** The answer in the earlier version, where it was another. */
  answerBefore(row: number, column: number): CellVerdict | undefined {
    const before = answers[this.letter(row, column, this.grid.cellsBefore)];
    return before === this.answer(row, column) ? undefined : before;
  }

  /** Why the whole row has no verdict. */
  messageOf(row: number): string | undefined {
    return this.letter(row, 0) === '-' ? (this.rows[row]?.error ?? this.grid.otherSite) : undefined;
  }

  /** The indexes of the rows that pass the filters, in the chosen order. */
  shownBy({ blockedOnly, changedOnly, undecidedOnly, sort }: View): number[] {
    const shown = [...this.rows.keys()].filter(
      (row) =>
        (!blockedOnly || this.has(row, 'blocked')) &&
        (!undecidedOnly || this.has(row, 'no verdict')) &&
        (!changedOnly || !this.baseline || this.isChanged(row)),
    );
    if (!sort || Number(sort.by) >= this.grid.agents.length) return shown;
    const { by, isReversed } = sort;
    const keys = this.rows.map(({ url, count = -1 }, row) =>
      by === 'url' ? url : by === 'count' ? -count : order.indexOf(this.answer(row, by)),
    );
    const compare = (one: string | number = 0, other: string | number = 0): number =>
      one < other ? -1 : Number(one > other);
    return shown.sort((one, other) => compare(keys[one], keys[other]) * (isReversed ? -1 : 1));
  }

  /** `brief` is for the tab. Both are empty without rows. */
  summary(): { brief: string; full: string } {
    const { rows, baseline } = this;
    if (rows.length === 0) return { brief: '', full: '' };
    const blocked = rows.filter((_, row) => this.has(row, 'blocked'));
    const undecided = rows.filter((_, row) => this.has(row, 'no verdict')).length;
    const changed = rows.filter((_, row) => this.isChanged(row)).length;
    const counts = this.grid.blockedCounts;
    const share = `${figure(blocked.length)} of ${figure(rows.length)}`;
    const whom = this.grid.agents.length > 1 ? ' for some crawler' : '';
    const sentences = [
      `${figure(blocked.length)} of ${rowCount(rows.length)} blocked${whom}${counts && `: ${counts}`}`,
      undecided > 0 && `${rowCount(undecided)} without a verdict`,
      changed > 0 && `${rowCount(changed)} changed since ${baseline ?? ''}`,
    ];
    return {
      brief: `${share} blocked${undecided > 0 ? `, ${figure(undecided)} without a verdict` : ''}`,
      full: `${sentences.filter(Boolean).join('. ')}.`,
    };
  }

  worstOf(row: number): CellVerdict {
    return order.find((answer) => this.has(row, answer)) ?? 'no verdict';
  }

  private has(row: number, answer: CellVerdict): boolean {
    return this.grid.agents.some((_, column) => this.answer(row, column) === answer);
  }

  private isChanged(row: number): boolean {
    return this.grid.cellsBefore !== undefined && this.grid.agents.some((_, column) => this.answerBefore(row, column));
  }
}
