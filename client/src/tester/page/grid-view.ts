import { figure, type Result } from '../result';
import type { CellPosition, View } from '../saved-state';
import { countHeading, headerCell, sharedOrigin, shortUrl, urlCells, verdictCells } from './cells';
import { byId, element } from './elements';
import { GridLayout } from './grid-layout';
import { Selection } from './selection';

const spareRows = 10;

interface Listener {
  onScroll(top: number): void;
  /** `isActivated` by Enter or a double click. */
  onSelect(isActivated: boolean): void;
  onSort(by: NonNullable<View['sort']>['by']): void;
}

/** URLs by crawlers. Only the rows in sight exist, so the length of the list does not matter. */
export class GridView {
  readonly selection = new Selection();
  private readonly grid = byId('grid');
  private readonly header = byId('header');
  private readonly body = byId('rows');
  private drawn: { result: Result; shown: readonly number[]; origin: string; hasCounts: boolean } | undefined;
  private layout = new GridLayout([], 0, 0, 0, 1);
  private top = 0;

  constructor(private readonly listener: Listener) {
    const { grid, header, body } = this;
    grid.addEventListener('scroll', () => {
      const top = this.layout.rowAt(grid.scrollTop - 1);
      if (top !== this.top) listener.onScroll((this.top = top));
      this.draw();
    });
    new ResizeObserver(() => this.arrange()).observe(grid);
    grid.addEventListener('keydown', (event) => event.target === grid && this.onKey(event));
    // The first press replaces the cell's element, so a second one is told by its count and not by a dblclick event.
    body.addEventListener('mousedown', (event) => this.onPress(event));
    header.addEventListener('click', ({ target }) => {
      const { by } = (target as HTMLElement).dataset;
      if (by) listener.onSort(by === 'url' || by === 'count' ? by : Number(by));
    });
  }

  show(result: Result, shown: readonly number[], view: View): void {
    const { agents } = result.grid;
    const counts = countHeading(result.rows);
    this.drawn = { result, shown, origin: sharedOrigin(result), hasCounts: counts !== undefined };
    this.top = view.top;
    this.selection.restore(view, shown, agents.length);
    this.grid.ariaRowCount = String(shown.length + 1);
    const focused = this.header.querySelector<HTMLElement>(':focus')?.dataset.by;
    this.header.replaceChildren(
      headerCell('URL', 'url', view),
      ...(counts ? [headerCell(counts, 'count', view)] : []),
      ...agents.map(({ name }, column) => headerCell(name, column, view)),
    );
    if (focused) this.header.querySelector<HTMLElement>(`[data-by="${focused}"]`)?.focus();
    this.arrange();
  }

  private arrange(): void {
    if (!this.drawn) return;
    const { grid, drawn } = this;
    const { rows, grid: verdicts } = drawn.result;
    const letterWidth = byId('ruler').getBoundingClientRect().width / 10 || 8;
    const largest = rows.reduce((most, { count = 0 }) => Math.max(most, count), 0);
    const countWidth = drawn.hasCounts ? Math.max(58, 12 + figure(largest).length * 8) : 0;
    const lengths = drawn.shown.map((row) => shortUrl(rows[row]?.url ?? '', drawn.origin).length);
    const layout = (this.layout = new GridLayout(
      lengths,
      verdicts.agents.length,
      countWidth,
      grid.clientWidth,
      letterWidth,
    ));
    grid.classList.toggle('compact', layout.isCompact);
    grid.classList.toggle('scrolling', layout.isScrolling);
    grid.style.scrollPaddingLeft = `${layout.urlWidth}px`;
    grid.style.setProperty('--columns', layout.columns);
    grid.style.setProperty('--agents', String(verdicts.agents.length));
    this.body.style.height = `${layout.height}px`;
    if (layout.rowAt(grid.scrollTop - 1) !== this.top) grid.scrollTop = layout.topOf(this.top);
    this.draw();
  }

  private onPress(event: MouseEvent): void {
    const target = event.target as HTMLElement;
    const row = Number(target.closest<HTMLElement>('.row')?.dataset.row);
    const column = target.closest<HTMLElement>('[data-column]')?.dataset.column;
    if (Number.isNaN(row)) return;
    event.preventDefault();
    this.grid.focus();
    // A press on the URL takes the whole row.
    if (column === undefined && !event.shiftKey) this.selection.moveTo({ row, column: Infinity }, false);
    this.moveTo({ row, column: Number(column ?? 0) }, event.shiftKey || column === undefined, event.detail > 1);
  }

  private onKey(event: KeyboardEvent): void {
    const { row, column } = this.selection.cursor;
    const page =
      this.layout.rowAt(this.grid.scrollTop + this.grid.clientHeight - this.header.offsetHeight) - this.top - 1;
    const isSelectAll = event.key === 'a' && (event.ctrlKey || event.metaKey);
    const targets: Record<string, CellPosition | undefined> = {
      ArrowUp: { row: row - 1, column },
      ArrowDown: { row: row + 1, column },
      ArrowLeft: { row, column: column - 1 },
      ArrowRight: { row, column: column + 1 },
      PageUp: { row: row - page, column },
      PageDown: { row: row + page, column },
      Home: { row: 0, column },
      End: { row: Infinity, column },
      Enter: { row, column },
    };
    const target = isSelectAll ? { row: 0, column: 0 } : targets[event.key];
    if (!target) return;
    event.preventDefault();
    // VS Code would select the page's text too.
    event.stopPropagation();
    if (isSelectAll) this.selection.moveTo({ row: Infinity, column: Infinity }, false);
    this.moveTo(target, event.shiftKey || isSelectAll, event.key === 'Enter');
  }

  private moveTo(place: CellPosition, isExtending: boolean, isActivated: boolean): void {
    const { grid, layout, selection } = this;
    selection.moveTo(place, isExtending);
    const { row } = selection.cursor;
    const lowest = layout.topOf(row + 1) + this.header.offsetHeight - grid.clientHeight;
    grid.scrollTop = Math.min(layout.topOf(row), Math.max(grid.scrollTop, lowest));
    this.draw();
    this.body.querySelector('#current:not(.message)')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.listener.onSelect(isActivated);
  }

  private draw(): void {
    if (!this.drawn) return;
    const { grid, layout, selection } = this;
    const { result, shown, origin, hasCounts } = this.drawn;
    const first = Math.max(0, layout.rowAt(grid.scrollTop) - spareRows);
    const last = layout.rowAt(grid.scrollTop + grid.clientHeight) + spareRows;
    const rows = shown.slice(first, last).map((inList, offset) => {
      const at = first + offset;
      const verdicts = verdictCells(result, inList);
      const isWhole = result.messageOf(inList) !== undefined;
      verdicts.forEach((cell, index) => {
        const column = isWhole ? selection.cursor.column : index;
        cell.ariaSelected = String(selection.has(at, column));
        if (at === selection.cursor.row && column === selection.cursor.column) cell.id = 'current';
      });
      const row = element('div', '', 'row');
      row.role = 'row';
      row.ariaRowIndex = String(at + 2);
      row.dataset.row = String(at);
      row.style.top = `${layout.topOf(at)}px`;
      row.style.height = `${layout.topOf(at + 1) - layout.topOf(at)}px`;
      row.append(...urlCells(result, inList, origin, hasCounts), ...verdicts);
      return row;
    });
    this.body.replaceChildren(...rows);
    grid.setAttribute('aria-activedescendant', 'current');
  }
}
