import { listedUrls } from '../features/reports/url-changes';
import { csvHeader, csvRows } from '../features/verdicts/csv';
import { urlCsv, urlGrid } from '../features/verdicts/grid';
import { Figures, rowsByOrigin, severalSitesNotes } from '../features/verdicts/several-sites';
import { testInSteps } from '../features/verdicts/test-urls';
import type { ListRow } from '../protocol/lists';
import type { Grid } from '../protocol/tester';
import type { UrlResult } from '../protocol/verdicts';
import type { Pause } from '../support/pause';
import { count } from '../support/wording';
import type { Analysis } from './analysis';
import { earlierVersion } from './changes';
import { crawlersFor, notesOn, type Asked } from './verdicts';

export { csvHeader, csvRows };

const mostOfferedSites = 100;

/** Results in batches, row by row and for each crawler by crawler, so that a long list needs little memory. */
export function testRows(
  analysis: Analysis,
  rows: readonly (string | ListRow)[],
  asked: Asked,
): { agents: string[]; steps: Iterable<UrlResult[]> } {
  const crawlers = crawlersFor(analysis, asked);
  return { agents: crawlers.map(({ name }) => name), steps: testInSteps(analysis.file(), rows, crawlers) };
}

/** What a reader of these rows' verdicts must be told. */
export function notesOnRows(analysis: Analysis, rows: readonly ListRow[]): string[] {
  return [...notesOn(analysis), ...severalSitesNotes(rows, analysis.file())];
}

/** Counted as the cost of an edit is. */
async function describeBlocked(
  rows: readonly ListRow[],
  { cells, agents: { length: width } }: Pick<Grid, 'cells' | 'agents'>,
  figures: Figures,
  pause: Pause,
): Promise<string> {
  const blocked = rows.filter((_, row) => /b/i.test(cells.slice(row * width, (row + 1) * width)));
  const urls = new Set(blocked.map(({ url }) => url));
  const cost = figures.describe((await listedUrls(rows, pause)).filter(({ url }) => urls.has(url)));
  if (blocked.length > 0 && cost === '') return 'all on other hosts';
  return cost === count(blocked.length, 'page') ? '' : cost;
}

/** Also where the stated address fits no row, as when it lacks the list's www. */
function sitesToOffer(
  { siteFacts: { statedSite } }: Analysis,
  rows: readonly ListRow[],
  figures: Figures,
): Grid['sites'] {
  const sites = rowsByOrigin(rows).map(([origin, same]) => ({ origin, rows: same.length }));
  const isInDoubt = statedSite ? sites.every(({ origin }) => origin !== statedSite) : figures.notes.length > 0;
  return isInDoubt ? sites.filter(({ origin }) => origin.startsWith('http')).slice(0, mostOfferedSites) : [];
}

/** `before` is the text of an earlier version. */
export async function gridOf(
  analysis: Analysis,
  rows: readonly ListRow[],
  { agents = [], before }: { agents?: string[]; before?: string },
  pause: Pause,
): Promise<Grid> {
  const grid = await urlGrid(analysis.file(), rows, agents, pause);
  const isEdited = before !== undefined && before !== analysis.source.text && rows.length > 0;
  const earlier = isEdited ? await urlGrid(earlierVersion(analysis, before).file(), rows, agents, pause) : undefined;
  const figures = new Figures(rows, analysis.file());
  return {
    ...grid,
    cellsBefore: earlier?.cells,
    blockedCounts: await describeBlocked(rows, grid, figures, pause),
    notes: [...notesOn(analysis), ...figures.notes],
    sites: sitesToOffer(analysis, rows, figures),
  };
}

export function csvOf(analysis: Analysis, rows: readonly ListRow[], agents: string[], pause: Pause): Promise<string> {
  return urlCsv(analysis.file(), rows, agents, pause);
}
