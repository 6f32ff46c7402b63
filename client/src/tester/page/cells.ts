import type { ListRow } from '../../../../server/src/protocol/lists';
import { figure, type Result } from '../result';
import type { View } from '../saved-state';
import { element } from './elements';

/** What the grid's cells say. */

const marks = { allowed: '✓', blocked: '✗', 'no verdict': '?' };

function cell(text: string, role: string, className: string): HTMLElement {
  const made = element('div', text, className);
  made.role = role;
  made.title = text;
  return made;
}

/** The heading of the counts, or undefined if no row has one. */
export function countHeading(rows: readonly ListRow[]): string | undefined {
  const [unit, ...others] = new Set(rows.filter(({ count }) => count !== undefined).map((row) => row.unit ?? 'count'));
  if (!unit) return undefined;
  return unit === 'count' || others.length > 0 ? 'Count' : `${unit.charAt(0).toUpperCase()}${unit.slice(1)}s`;
}

/** The origin of the first full URL with a verdict. It would fill a narrow column, so rows leave it out. */
export function sharedOrigin(result: Result): string {
  const first = result.rows.find(({ url }, row) => url.startsWith('http') && !result.messageOf(row));
  return first?.url.match(/^https?:\/\/[^/]+/)?.[0] ?? '';
}

export function shortUrl(url: string, origin: string): string {
  return url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
}

export function headerCell(text: string, by: NonNullable<View['sort']>['by'], { sort }: View): HTMLElement {
  const header = cell('', 'columnheader', typeof by === 'number' ? 'agent' : by);
  // Counts start with the largest, and everything else with the smallest.
  const isDescending = sort?.isReversed !== (by === 'count');
  if (sort?.by === by) header.ariaSort = isDescending ? 'descending' : 'ascending';
  const button = element('button', text);
  button.title = `Sort by ${text}`;
  button.dataset.by = String(by);
  header.append(button);
  return header;
}

export function urlCells(result: Result, row: number, origin: string, hasCounts: boolean): HTMLElement[] {
  const { url, count } = result.rows[row] ?? { url: '' };
  const heading = cell(url, 'rowheader', 'url');
  heading.textContent = shortUrl(url, origin);
  heading.dataset.worst = marks[result.worstOf(row)];
  return hasCounts ? [heading, cell(count === undefined ? '' : figure(count), 'gridcell', 'count')] : [heading];
}

export function verdictCells(result: Result, row: number): HTMLElement[] {
  const message = result.messageOf(row);
  if (message) {
    const whole = cell(message, 'gridcell', 'message');
    whole.textContent = result.rows[row]?.error ? '? not a URL' : '? another site';
    return [whole];
  }
  return result.grid.agents.map((_, column) => {
    const [answer, before] = [result.answer(row, column), result.answerBefore(row, column)];
    const hasCaveat = /[AB]/.test(result.letter(row, column));
    const verdict = cell(marks[answer], 'gridcell', `${answer.replace(' ', '-')}${before ? ' changed' : ''}`);
    verdict.append(element('span', ` ${answer}`, 'word'), hasCaveat ? ' ⚠' : '');
    verdict.title =
      verdict.ariaLabel = `${answer}${hasCaveat ? ', with a caveat' : ''}${before ? `; before: ${before}` : ''}`;
    verdict.dataset.column = String(column);
    return verdict;
  });
}
