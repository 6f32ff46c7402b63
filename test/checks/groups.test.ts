import { describe, expect, test } from 'vitest';
import { messageOf } from '../../server/src/checks/check';
import { runChecks } from '../../server/src/checks/run';
import { check, checkFix, parse } from '../support/fixtures';

describe('shadowed-group', () => {
  const star = 'User-agent: *\nDisallow: /cart/\nAllow: /cart/help\n\n';

  test('is a warning for search and AI, and a hint for others', () => {
    const [message] = check(`
      User-agent: *
      Disallow: /cart/
      User-agent: Googlebot
                  ^^^^^^^^^ warning shadowed-group
      Disallow: /old/
      User-agent: Googlebot-Image
                  ^^^^^^^^^^^^^^^ warning shadowed-group
      Disallow: /cart/
      User-agent: Twitterbot
                  ^^^^^^^^^^ hint shadowed-group
      Allow: /
    `);
    expect(message).toBe(
      'Googlebot may fetch /cart/page, which line 2 blocks for unnamed crawlers: a named group does not inherit from *.',
    );
  });

  test.each([
    ['Googlebot', [...'abcde'].map((name) => `Disallow: /${name}/`), 'information'],
    ['Googlebot', [...'abcd'].map((name) => `Disallow: /${name}/`), 'information'],
    ['Googlebot', [...'abc'].map((name) => `Disallow: /${name}/`), 'warning'],
    ['Googlebot', ['Disallow: /other/'], 'warning'],
    ['Googlebot', ['Allow: /a/'], 'warning'],
    ['YandexBot', ['Disallow: /other/', 'Clean-param: utm'], 'warning'],
    ['AhrefsBot', ['Disallow: /a/'], 'hint'],
  ])('for %s with %j it is %s', (agent, own, severity) => {
    const blocks = ['/*utm=', '/a/', '/b/', '/c/', '/d/', '/e/'].map((pattern) => `Disallow: ${pattern}`);
    check(
      [
        'User-agent: *',
        ...blocks,
        `User-agent: ${agent}`,
        `            ^^^^^^^^^ ${severity} shadowed-group`,
        ...own,
        '',
      ].join('\n'),
    );
  });

  test.each([
    'User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nAllow: /\n',
    `${star}User-agent: Googlebot\nAllow: /cart/\nDisallow: /c\n`,
    `${star}User-agent: GPTBot\nDisallow: /\n`,
    `${star}User-agent: AdsBot-Google\nAllow: /\n`,
    `${star}User-agent: Google-Extended\nAllow: /\n`,
  ])('is quiet on %j', (file) => void check(file));

  test('its fix copies the lost rules with their exceptions', () => {
    const own = 'User-agent: GPTBot\nDisallow: /old/\n';
    checkFix(star + own, 'Copy 2 rules', `${star}${own}Disallow: /cart/\nAllow: /cart/help\n`);
  });

  test('its fix takes the place of an empty Disallow, and copies no rule that defeats an Allow', () => {
    const others = 'User-agent: *\nDisallow: /a/\nAllow: /press\nDisallow: /press*\n\nUser-agent: GPTBot\n';
    checkFix(`${others}Disallow:\n`, 'Copy 1 rule', `${others}Disallow: /a/\n`);
  });

  test('its fix copies no exception that would open what the group blocks', () => {
    const before = 'User-agent: *\nDisallow: /a/\nAllow: /*.pdf\n\nUser-agent: GPTBot\nDisallow: /b/\n';
    checkFix(before, 'Copy 1 rule', `${before}Disallow: /a/\n`);
  });
});

describe('merged-groups', () => {
  test('is the one finding for a site closed by a Crawl-delay', () => {
    const file = 'User-agent: *\nCrawl-delay: 4\n\nUser-agent: BadBot\nDisallow: /\n';
    check(file.replace('*\n', '*\n            ^ error merged-groups\n'));
    checkFix(file, 'Close the group', file.replace('4\n', '4\nDisallow:\n'));
  });

  test('covers a lone * and other crawlers', () => {
    check(`
      User-agent: *
                  ^ error merged-groups

      User-agent: SlowBot
                  ^^^^^^^ warning merged-groups
      Sitemap: https://a.test/s.xml
      User-agent: BadBot
      Disallow: /a
    `);
  });

  test.each([
    'User-agent: GPTBot\n\n# and\nUser-agent: CCBot\nDisallow: /\n',
    'User-agent: *\nUser-agent: Googlebot\nDisallow: /a\n',
    'User-agent: a\nCrawl-delay: 1\n\nUser-agent: *\nDisallow:\n',
  ])('is quiet on %j', (file) => void check(file));
});

test('an overridden group replaces the findings on its rules', () => {
  const file = 'User-agent: GPTBot\nDisallow: /\n\nUser-agent: GPTBot\nAllow: /\n';
  check(file.replace('\n', '\n            ^^^^^^ warning overridden-group\n'));
  checkFix(file, 'Remove line 5', file.replace('Allow: /\n', 'Disallow:\n'));
  checkFix(file, 'Remove this group', '\n\nUser-agent: GPTBot\nAllow: /\n');
});

test('a duplicate group says when it undoes a block, and can be merged', () => {
  const [message] = check(`
    User-agent: GPTBot
    User-agent: CCBot
    Disallow: /
    User-agent: GPTBot
                ^^^^^^ information duplicate-group
    Allow: /
  `);
  expect(message).toContain('an Allow undoes');
  checkFix(
    'User-agent: *\nDisallow: /a\n\nUser-agent: *\nDisallow: /b\n',
    'Merge',
    'User-agent: *\nDisallow: /a\nDisallow: /b\n',
  );
});

test('groups without rules, and rules without a group', () => {
  check(`
    Disallow: /a
    ^^^^^^^^^^^^ error rule-outside-group
    Disallow: /b
    User-agent: Googlebot
    Crawl-delay: 1
    ^^^^^^^^^^^ information ignored-crawl-delay
    Disallow: /c
    User-agent: GPTBot
                ^^^^^^ warning empty-group
  `);
  checkFix('\uFEFFDisallow: /a\r\n', 'Add', '\uFEFFUser-agent: *\r\nDisallow: /a\r\n');
});

const severitiesOf = (code, file) =>
  runChecks(parse(file)).flatMap((each) => (each.code === code ? each.severity : []));

test.each([
  ['Disallow: /admin', 'MJ12bot\nCrawl-delay: 10', 'hint'],
  ['Disallow: /admin', 'Pinterest\nCrawl-delay: 1', 'hint'],
  ['Disallow: /admin', 'bingbot\nCrawl-delay: 10', 'warning'],
  ['Disallow: /admin', 'OtherBot\nCrawl-delay: 10', 'hint'],
  ['Disallow: /api/\nDisallow: /login', 'Googlebot-Image\nAllow: /', 'warning'],
  ['Disallow: /api/\nDisallow: /photos/', 'Googlebot-Image\nAllow: /', 'warning'],
  ['Disallow: /api/', 'Googlebot\nAllow: /', 'warning'],
])('under * with %j, the group %j is shadowed as a %s', (rules, own, severity) => {
  expect(severitiesOf('shadowed-group', `User-agent: *\n${rules}\n\nUser-agent: ${own}\n`)).toEqual([severity]);
});

test('a rule in a group shared with * is no sign that the author knows that groups do not inherit', () => {
  const file = 'User-agent: *\nUser-agent: Googlebot\nDisallow: /a/\n\nUser-agent: *\nDisallow: /b/\n';
  expect(severitiesOf('shadowed-group', file)).toEqual(['warning']);
});

test('a shadowed msnbot group is a warning while bingbot follows it', () => {
  const file = 'User-agent: *\nDisallow: /a/\n\nUser-agent: msnbot\nDisallow: /b/\n';
  const finding = runChecks(parse(file)).find(({ code }) => code === 'shadowed-group');
  expect([finding.severity, messageOf(finding)]).toEqual([
    'warning',
    expect.stringMatching(/^bingbot.* msnbot may fetch/),
  ]);
  expect(severitiesOf('shadowed-group', `${file}\nUser-agent: bingbot\nDisallow: /\n`)).toEqual(['hint']);
});

test('a merged msnbot group names bingbot, which follows it', () => {
  const file = 'User-agent: msnbot\nCrawl-delay: 5\n\nUser-agent: BadBot\nDisallow: /\n';
  expect(runChecks(parse(file)).map((each) => [each.severity, messageOf(each)])).toEqual([
    ['error', expect.stringMatching(/bingbot.* msnbot may not crawl the site/)],
    ['hint', expect.stringContaining('bingbot, which follows this group')],
  ]);
  expect(severitiesOf('merged-groups', `${file}\nUser-agent: bingbot\nDisallow:\n`)).toEqual(['warning']);
});

test('"Copy rules" spreads no rule that has a finding, and says so', () => {
  const before =
    'User-agent: *\nDisallow: /cart/\nDisallow: /*?color=\nDisallow: /backup.sql\n\nUser-agent: Googlebot\nDisallow: /a/\n';
  checkFix(
    before,
    'Copy 1 rule from *: then Googlebot is blocked there too; leaves out 2 rules',
    `${before}Disallow: /cart/\n`,
  );
});
