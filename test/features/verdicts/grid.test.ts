import { expect, test } from 'vitest';
import { csvRows } from '../../../server/src/features/verdicts/csv';
import { urlCsv, urlGrid } from '../../../server/src/features/verdicts/grid';
import { fileFrom, noPause } from '../../support/fixtures';

const file = fileFrom('User-agent: GPTBot\nDisallow: /a', { statedSite: 'https://a.test' });
const rows = [
  { url: '/a 1', error: 'Not plainly a URL.' },
  { url: 'http://a.test/a', count: 5, unit: 'click' },
  { url: 'https://a.test/a', count: 7, unit: 'click' },
  { url: '/%61' },
];

test("the grid and the CSV agree, and neither judges a faulty row or another site's", async () => {
  const agents = ['Googlebot', 'GPTBot'];
  expect(await urlGrid(file, rows, agents, noPause)).toMatchObject({
    cells: '----abaB',
    otherSite: expect.stringContaining('covers only https://a.test'),
  });
  const lines = (await urlCsv(file, rows, agents, noPause)).trim().split('\n').slice(1);
  expect(lines.map((line) => line.split(',')[2]).join(' ')).toBe(
    'error error error error allowed blocked allowed blocked',
  );
});

test('a misspelled, joined or repeated name has a column without verdicts', async () => {
  const names = ['Googelbot', 'GPTBot', 'Googlebot GPTBot', 'gptbot'];
  const { agents, cells } = await urlGrid(file, Array(450).fill({ url: '/a' }), names, noPause);
  expect(cells).toBe('?b??'.repeat(450));
  expect(agents.map(({ error }) => error)).toEqual([
    expect.stringContaining('Did you mean Googlebot?'),
    undefined,
    expect.stringContaining('not the name of one crawler'),
    'GPTBot is named twice.',
  ]);
  expect((await urlGrid(file, [{ url: '/a' }], ['Googelbot'], noPause)).cells).toBe('?');
});

test('a spreadsheet runs nothing from the CSV', () => {
  const result = { url: '=1+"2",3', agent: '@bot', allowed: false, line: 0 };
  expect(csvRows([result], false)).toBe(`"'=1+""2"",3",'@bot,blocked,1,\n`);
});
