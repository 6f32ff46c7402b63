import type { Crawler } from '../../crawlers/crawler';
import { parseCrawlers } from '../../crawlers/typed-names';
import type { ListRow } from '../../protocol/lists';
import type { CellLetter, Grid } from '../../protocol/tester';
import type { UrlResult } from '../../protocol/verdicts';
import type { Pause } from '../../support/pause';
import { attempt, Refusal } from '../../support/refusal';
import type { RobotsFile } from '../robots-file';
import { csvHeader, csvRows } from './csv';
import { testInSteps } from './test-urls';

/** The URL tester's results. Its grid and its CSV are two forms of the same ones. */

type Column = Grid['agents'][number] & { crawler?: Crawler };

function columnsFor({ config, model }: RobotsFile, agents: readonly string[]): Column[] {
  const seen = new Set<string>();
  return (agents.length > 0 ? agents : config.agents).flatMap((agent): Column[] => {
    const name = agent.trim();
    const crawlers = attempt(() => parseCrawlers(model.catalogue, name));
    if (crawlers instanceof Refusal) return [{ name, error: crawlers.message }];
    const fresh = crawlers.filter(({ token }) => !seen.has(token));
    if (fresh.length === 0 && crawlers.length === 1) return [{ name, error: `${crawlers[0].name} is named twice.` }];
    for (const { token } of fresh) seen.add(token);
    return fresh.map((crawler) => ({ name: crawler.name, crawler }));
  });
}

/** Gives `take` each row's results, one for each column. */
async function forEachRow(
  file: RobotsFile,
  rows: readonly ListRow[],
  columns: readonly Column[],
  pause: Pause,
  take: (results: UrlResult[], row: ListRow) => void,
): Promise<void> {
  const crawlers = columns.flatMap(({ crawler }) => crawler ?? []);
  const steps = testInSteps(file, rows, crawlers);
  let step: UrlResult[] = [];
  let at = 0;
  const nextResult = (): UrlResult => {
    if (at === step.length) [step, at] = [steps.next().value as UrlResult[], 0];
    return step[at++] as UrlResult;
  };
  for (const [index, row] of rows.entries()) {
    const { url, count } = row;
    take(
      columns.map(({ name, error }) =>
        error ? { url, agent: name, allowed: null, line: null, error, count } : nextResult(),
      ),
      row,
    );
    if (index % 100 === 0) await pause();
  }
}

function letterOf({ allowed, notes }: UrlResult): CellLetter {
  if (allowed === null) return '?';
  if (allowed) return notes ? 'A' : 'a';
  return notes ? 'B' : 'b';
}

export async function urlGrid(
  file: RobotsFile,
  rows: readonly ListRow[],
  agents: readonly string[],
  pause: Pause,
): Promise<Pick<Grid, 'agents' | 'cells' | 'otherSite'>> {
  const columns = columnsFor(file, agents);
  const letters: string[] = [];
  let otherSite: string | undefined;
  await forEachRow(file, rows, columns, pause, (results, row) => {
    const foreign = results.find(({ governed }) => governed === false);
    otherSite ??= foreign?.error;
    letters.push((row.error ?? foreign) ? '-'.repeat(columns.length) : results.map(letterOf).join(''));
  });
  return {
    agents: columns.map(({ name, error }) => ({ name, error })),
    cells: letters.join(''),
    otherSite,
  };
}

export async function urlCsv(
  file: RobotsFile,
  rows: readonly ListRow[],
  agents: readonly string[],
  pause: Pause,
): Promise<string> {
  const hasCounts = rows.some(({ count }) => count !== undefined);
  const lines = [csvHeader(hasCounts)];
  await forEachRow(file, rows, columnsFor(file, agents), pause, (results) => lines.push(csvRows(results, hasCounts)));
  return lines.join('');
}
