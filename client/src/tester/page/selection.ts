import type { CellPosition, View } from '../saved-state';

const within = (value: number, length: number): number => Math.max(0, Math.min(value, length - 1));
const between = (value: number, one: number, other: number): boolean =>
  value >= Math.min(one, other) && value <= Math.max(one, other);

/** A rectangle of cells. Here a `CellPosition`'s row counts among the rows shown; a `View`'s counts in the list. */
export class Selection {
  cursor: CellPosition = { row: 0, column: 0 };
  private anchor = this.cursor;
  private shown: readonly number[] = [];
  private columns = 0;

  /** Finds the saved cells among other rows. Where the cursor's row is gone, the row in its place is taken. */
  restore(view: View, shown: readonly number[], columns: number): void {
    const [cursorRow, anchorRow] = [shown.indexOf(view.cursor.row), shown.indexOf(view.anchor.row)];
    const row = cursorRow < 0 ? this.cursor.row : cursorRow;
    [this.shown, this.columns] = [shown, columns];
    this.moveTo({ row: anchorRow, column: view.anchor.column }, false);
    this.moveTo({ row, column: view.cursor.column }, cursorRow >= 0 && anchorRow >= 0);
  }

  moveTo({ row, column }: CellPosition, isExtending: boolean): void {
    this.cursor = { row: within(row, this.shown.length), column: within(column, this.columns) };
    if (!isExtending) this.anchor = this.cursor;
  }

  has(row: number, column: number): boolean {
    const { cursor, anchor } = this;
    return between(row, cursor.row, anchor.row) && between(column, cursor.column, anchor.column);
  }

  /** The corners, by their rows in the list. Undefined when no row is shown. */
  inList(): Pick<View, 'cursor' | 'anchor'> | undefined {
    const [cursorRow, anchorRow] = [this.shown[this.cursor.row], this.shown[this.anchor.row]];
    if (cursorRow === undefined || anchorRow === undefined) return undefined;
    return { cursor: { ...this.cursor, row: cursorRow }, anchor: { ...this.anchor, row: anchorRow } };
  }

  /** Every selected cell, by its row in the list. */
  cells(): CellPosition[] {
    const { cursor, anchor } = this;
    const columns = Array.from({ length: this.columns }, (_, at) => at).filter((column) =>
      this.has(cursor.row, column),
    );
    const rows = this.shown.slice(Math.min(cursor.row, anchor.row), Math.max(cursor.row, anchor.row) + 1);
    return rows.flatMap((row) => columns.map((column) => ({ row, column })));
  }
}
