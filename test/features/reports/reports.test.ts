import { describe, expect, test } from 'vitest';
import { diff } from '../../../server/src/features/reports/diff';
import { describeDiff, summariseDiff } from '../../../server/src/features/reports/diff-report';
import { markdown } from '../../../server/src/support/markup';
import { parse } from '../../support/fixtures';

describe('diff', () => {
  const between = (before, after) => diff(parse(before), parse(after));

  test.each([
    [
      'User-agent: *\nDisallow: /a\nDisallow: /b\nDisallow: /b/c',
      '# tidy\nuser-agent: *\nDisallow: /b\nDisallow: /a*',
      'no crawler is affected',
    ],
    [
      'User-agent: *\nDisallow:',
      'User-agent: *\nDisallow: /',
      'the whole site is now blocked for Googlebot and others',
    ],
    [
      'User-agent: *\nDisallow: /a/',
      'User-agent: *\nDisallow: /a/\nUser-agent: GPTBot\nDisallow: /b',
      '/b is now blocked for GPTBot, and 1 more change',
    ],
    ['{{ a }}', '{{ b }}', 'no change found, but the comparison is incomplete'],
  ])('%j to %j: %s', (before, after, summary) => expect(summariseDiff(between(before, after))).toBe(summary));

  test('crawlers with the same change are listed together, with the lines responsible', () => {
    const result = between(
      'User-agent: a\nUser-agent: b\nDisallow: /*x*/',
      'User-agent: a\nUser-agent: b\nDisallow: /*x*/\nAllow: /docs/x',
    );
    expect(describeDiff(result, [], markdown)).toMatchInlineSnapshot(`
      "**a and b**
      - **Now allowed:** URLs like \`/docs/xx/page\`, by \`Allow: /docs/x\` (new [line 4](#L4)); before, \`Disallow: /*x*/\` (old line 3)"
    `);
  });
});
