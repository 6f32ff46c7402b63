import { stringify } from 'csv-stringify/browser/esm/sync';
import type { UrlResult } from '../protocol';
import { verdictWord } from '../syntax/wording';

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. Lines count from 1. */
export function resultsAsCsv(results: readonly UrlResult[]): string {
  const rows = results.map(({ url, agent, allowed, line, notes, error }) => [
    url.trim(),
    agent,
    allowed === null ? 'error' : verdictWord(allowed),
    line === null ? '' : String(line + 1),
    error ?? notes?.join(' ') ?? '',
  ]);
  return stringify([['url', 'agent', 'verdict', 'line', 'notes'], ...rows], {
    escape_formulas: true,
    quoted_match: /[;\t\r]/,
  });
}
