import { describe, expect, it } from 'vitest';
import { Result } from '../../client/src/tester/result';
import { emptyState, joined, reopen, toStored } from '../../client/src/tester/saved-state';

describe('the saved state', () => {
  // As version 1 wrote them. These texts must never be edited: users have files like them.
  const written = {
    input: '{"version":1,"value":{"urls":"/cart\\n/küche\\t7","agents":"Googlebot, GPTBot"}}',
    loaded:
      '{"version":1,"value":{"rows":[{"url":"https://a.test/a.pdf","count":4200,"unit":"click"},{"url":"(not set)","error":"No URL."}],"notes":["A note."],"problems":["A problem."],"name":"Pages.csv"}}',
    view: '{"version":1,"value":{"blockedOnly":true,"changedOnly":true,"undecidedOnly":false,"sort":{"by":"count","isReversed":true},"cursor":{"row":2,"column":1},"anchor":{"row":0,"column":0},"top":40}}',
  };

  it('of version 1 opens whole', () => {
    expect(reopen('input', written.input)).toEqual({ urls: '/cart\n/küche\t7', agents: 'Googlebot, GPTBot' });
    expect(reopen('loaded', written.loaded)).toEqual({
      name: 'Pages.csv',
      rows: [
        { url: 'https://a.test/a.pdf', count: 4200, unit: 'click' },
        { url: '(not set)', error: 'No URL.' },
      ],
      notes: ['A note.'],
      problems: ['A problem.'],
    });
    expect(reopen('view', written.view)).toEqual({
      blockedOnly: true,
      changedOnly: true,
      undecidedOnly: false,
      sort: { by: 'count', isReversed: true },
      cursor: { row: 2, column: 1 },
      anchor: { row: 0, column: 0 },
      top: 40,
    });
  });

  it('keeps keys that it does not know, and fills in those that are missing', () =>
    expect(reopen('input', toStored({ urls: '/a', later: 1 }))).toEqual({ urls: '/a', agents: '', later: 1 }));

  it.each(['{"version":2,"value":{}}', '{"version":1,"val', 'null'])('is not taken from %s', (text) =>
    expect(reopen('input', text)).toBeUndefined(),
  );
});

describe('a result', () => {
  const rows = [
    { url: '/b', count: 7, unit: 'click' },
    { url: '/a', count: 4200, unit: 'click' },
    { url: 'x', error: 'No URL.' },
    { url: 'https://b.test/' },
    { url: '/c', count: 90, unit: 'click' },
  ];
  const agents = [{ name: 'Googlebot' }, { name: 'GPTBot' }];
  const grid = {
    agents,
    cells: 'aBbb----a?',
    cellsBefore: 'Abab----a?',
    blockedCounts: '2 pages with 4,207 clicks',
    otherSite: 'Another site.',
    notes: [],
  };
  const result = new Result({ rows, notes: [], problems: [] }, grid, 'the last commit');

  it('counts blocked rows, their traffic, and rows without a verdict', () =>
    expect(result.summary()).toEqual({
      brief: '2 of 5 blocked, 3 without a verdict',
      full: '2 of 5 rows blocked for some crawler: 2 pages with 4,207 clicks. 3 rows without a verdict. 1 row changed since the last commit.',
    }));

  it("knows each row's worst verdict", () =>
    expect([0, 2, 4].map((row) => result.worstOf(row))).toEqual(['blocked', 'no verdict', 'no verdict']));

  it('says why a row has no verdict', () =>
    expect([1, 2, 3].map((row) => result.messageOf(row))).toEqual([undefined, 'No URL.', 'Another site.']));

  it.each([
    [{ blockedOnly: true }, [0, 1]],
    [{ changedOnly: true }, [1]],
    [{ undecidedOnly: true }, [2, 3, 4]],
    [{ sort: { by: 'count', isReversed: false } }, [1, 4, 0, 2, 3]],
    [{ sort: { by: 'url', isReversed: true } }, [2, 3, 4, 0, 1]],
    [{ sort: { by: 0, isReversed: false } }, [1, 2, 3, 0, 4]],
  ])('shows by %j', (view, shown) => expect(result.shownBy({ ...emptyState.view, ...view })).toEqual(shown));
});

it('joins two lists without counting anything twice', () => {
  const stateOf = (urls, name) => ({
    ...emptyState,
    input: { urls, agents: '' },
    loaded: { ...emptyState.loaded, name, rows: [{ url: `/${name}` }] },
  });
  expect(joined(stateOf('/a\n/b', 'x'), stateOf('/b\n/c', 'y'))).toMatchObject({
    input: { urls: '/a\n/b\n/c' },
    loaded: { name: 'x and y', rows: [{ url: '/x' }, { url: '/y' }] },
  });
  expect(joined(stateOf('', 'x'), stateOf('', 'x')).loaded.rows).toHaveLength(1);
});
