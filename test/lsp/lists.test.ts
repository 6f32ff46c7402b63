import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver/node';
import { logLine } from '../lists/helpers';
import { folderWith } from '../support/command';
import { commitAll } from '../support/folders';
import { startServer } from '../support/lsp';

const before = 'User-agent: *\nDisallow: /old\n';
const robots = `${before}Disallow: /*.pdf$\n`;

async function openIn(files) {
  const folder = folderWith({ 'robots.txt': robots, ...files });
  const uriOf = (name) => pathToFileURL(join(folder, name)).href;
  const server = await startServer();
  onTestFinished(server.stop);
  return { server, uriOf, file: server.open(robots, uriOf('robots.txt')) };
}

test("the diff is weighed by the sitemap, or by the file's own list, as the text changes", async () => {
  const { server, uriOf, file } = await openIn({
    'sitemap.xml': '<urlset><url><loc>https://a.test/a.pdf</loc></url></urlset>',
    'pages.csv': 'URL,Clicks\n/a.pdf,4200\n/b.pdf,3100\n/c,1',
  });
  const summary = async (of = file) =>
    (await of.ask('robotsTxt/diff', { before: { text: before }, beforeName: 'x' })).summary;
  await expect.poll(summary, { timeout: 20_000 }).toBe('Googlebot loses 1 page');

  const { rows } = await file.ask('robotsTxt/readUrlList', { address: uriOf('pages.csv') });
  await file.ask('robotsTxt/setUrlList', { rows });
  expect(await summary()).toBe('Googlebot loses 2 pages with 7,300 clicks');
  expect(await summary(server.open(robots))).not.toContain('loses');
  expect(await file.ask('robotsTxt/urlGrid', { agents: ['*'], before })).toMatchObject({
    cells: 'bba',
    cellsBefore: 'aaa',
  });
  expect(await file.ask('robotsTxt/urlCsv', { agents: ['*'], rows: [2, 0] })).toMatch(
    /count\n\/c,.*\n\/a.pdf,.*,4200\n$/,
  );

  await file.replace([2, 11], [2, 12], 'a');
  expect(await summary()).toBe('Googlebot loses 1 page with 4,200 clicks');
  await file.replace([2, 11], [2, 12], 'z');
  expect(await summary()).toMatch(/^\/z.pdf is now blocked/);
});

test('other requests are answered while a log is read, and the reading can be cancelled', async () => {
  const packed = gzipSync(logLine('/old').repeat(100_000));
  const { server, uriOf, file } = await openIn({ 'long.gz': Buffer.concat(Array(500).fill(packed)) });
  const cancellation = new CancellationTokenSource();
  const reading = file.ask('robotsTxt/checkLogs', { logs: [uriOf('long.gz')] }, cancellation.token);
  await expect
    .poll(() => server.sent('robotsTxt/logProgress')[0]?.message, { timeout: 20_000 })
    .toMatch(/^long.gz: .* so far/);
  await file.replace([1, 0], [1, 8], 'Disalow');
  expect(await file.diagnostics()).toMatchObject([{ code: 'misspelled-field' }]);
  cancellation.cancel();
  await expect(reading).rejects.toThrow('Cancelled');
});

test('a log that is missing is refused by its name', async () => {
  const { uriOf, file } = await openIn({});
  expect(await file.ask('robotsTxt/checkLogs', { logs: [uriOf('none.log')] })).toEqual({
    refusal: 'Cannot read none.log: no such file or directory.',
  });
});

test("the tester and the diff count alike, and never add up two hosts' pages", async () => {
  const { server } = await openIn({});
  const rows = [
    ['https://www.a.test/a.pdf', 4_000],
    ['http://a.test/a.pdf', 200],
    ['https://a.test/b.pdf', 3_100],
    ['https://b.test/c.pdf', 500],
    ['https://b.test/c.pdf', 1],
  ].map(([url, count]) => ({ url, count, unit: 'click' }));
  const unset = { url: '(not set)', error: 'No URL.' };
  const figuresWith = async (sitemap, listed = [...rows, unset, unset]) => {
    const file = server.open(robots + sitemap);
    await file.ask('robotsTxt/setUrlList', { rows: listed });
    const request = { before: { text: before + sitemap }, beforeName: 'x' };
    return {
      ...(await file.ask('robotsTxt/diff', request)),
      ...(await file.ask('robotsTxt/urlGrid', { agents: ['*'] })),
    };
  };

  const own = '2 pages with 7,300 clicks on a.test';
  const guessed = await figuresWith('Sitemap: http://www.a.test/s.xml');
  expect(guessed).toMatchObject({
    summary: `Googlebot loses ${own} (other hosts left out) (incomplete)`,
    blockedCounts: own,
    cells: 'BBBBB--',
    notes: [expect.stringContaining('without the 2 rows with 501 clicks on b.test')],
  });
  expect(guessed.markdown).toMatch(/2 rows could not be judged[^]*2 rows with 501 clicks/);
  expect(guessed.sites[0]).toEqual({ origin: 'https://b.test', rows: 2 });

  const byHost = `${own} and 1 page with 501 clicks on b.test`;
  for (const sitemap of ['', 'Sitemap: https://cdn.test/s.xml'])
    expect(await figuresWith(sitemap, rows)).toMatchObject({
      summary: `Googlebot loses ${byHost}`,
      blockedCounts: byHost,
    });
  expect((await figuresWith('', rows.slice(0, 3))).summary).toBe('Googlebot loses 2 pages with 7,300 clicks');
});

test('the last commit is read from below the top of the repository, also after git mv', async () => {
  const { server, uriOf } = await openIn({ 'apps/old/robots.txt': before });
  const committed = (name) => server.open('', uriOf(name)).ask('robotsTxt/lastCommit', {});
  expect(await committed('robots.txt')).toBeNull();
  const cwd = commitAll(fileURLToPath(uriOf('')));
  expect(await committed('apps/old/robots.txt')).toMatchObject({ text: before, isPinned: false });
  execFileSync('git', ['mv', 'apps/old', 'apps/new'], { cwd });
  expect((await committed('apps/new/robots.txt')).text).toBe(before);
  expect((await committed('apps/robots.txt')).text).toBeUndefined();
});
