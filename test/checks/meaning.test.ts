import { describe, expect, test } from 'vitest';
import { allChecks } from '../../server/src/checks/all';
import { runChecks } from '../../server/src/checks/run';
import { check, checkFix, parse } from '../support/fixtures';

test('blocked scripts are reported unless an Allow lets them through', () => {
  check(`
    User-agent: *
    Disallow: /*.js$
              ^^^^^^ warning blocks-page-resources
    Disallow: /wp-content/
    Allow: /wp-content/*.css
  `);
  const before = 'User-agent: *\nDisallow: /_next/\n';
  checkFix(before, 'Allow the', `${before}Allow: /_next/*.js\nAllow: /_next/*.css\n`);
});

test('expectations fail, or cannot be read, in any letter case and spacing', () => {
  const messages = check(`
    # expect: Screaming Frog SEO Spider blocked /book # why
    #Expect : googlebot ALLOWED https://shop.test/books
    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error failed-expectation
    # expect: Googlebot /a
    ^^^^^^^^^^^^^^^^^^^^^^ error failed-expectation
    User-agent: *
    Disallow: /book
  `);
  expect(messages).toEqual([
    expect.stringContaining('by "Disallow: /book" on line 5'),
    expect.stringContaining('Cannot read'),
  ]);
});

describe('turning findings down', () => {
  test('an ignore comment speaks for its own directive, else the next, or the file', () => {
    check(`
      # robots-lens: ignore-file unsupported-field
      User-agent: *
      # robots-lens: ignore invalid-path, unknown-field

      Frob: 1
      Frob: 2
      ^^^^ warning unknown-field
      Frob: 3 # old # robots-lens: ignore unknown-field
      Noindex: /a
    `);
  });

  test('a setting changes a severity or turns a check off', () => {
    check('Frob: 1\n^^^^ hint unknown-field\nNoindex: /a\n', {
      severities: { 'unknown-field': 'hint', 'unsupported-field': 'off' },
    });
  });
});

test('a check that throws is reported, and the others run', () => {
  const faults = [];
  const broken = { ...allChecks[0], code: 'broken', find: () => JSON.parse('{') };
  const findings = runChecks(parse('Frob: 1'), { onFault: (code) => faults.push(code) }, [broken, ...allChecks]);
  expect([faults, findings.map(({ code }) => code)]).toEqual([['broken'], ['unknown-field']]);
});

test.each([
  ['merged-groups', 'User-agent: *\nCrawl-delay: 4\n\nUser-agent: NoisyBot\nDisallow: /\n'],
  ['comment-in-path', 'User-agent: *\nDisallow: /*#*\n'],
  ['misspelled-field', 'User-agent: *\nDisalow: /\n'],
])('with %s off, the site that it closes is still reported', (code, text) => {
  const findings = runChecks(parse(text), { severities: { [code]: 'off' } });
  expect(findings.map((finding) => finding.code)).toEqual(['blocks-everything']);
});

test('a finding that the caller ignores is dropped, and still hides its consequences', () => {
  const ignoredAt = ({ number }) => (number === 1 ? ['comment-in-path'] : []);
  const findings = runChecks(parse('User-agent: *\nDisallow: /*#*\nFrob: 1\n'), { ignoredAt });
  expect(findings.map(({ code }) => code)).toEqual(['unknown-field']);
});

test.each([
  ['Frob: 1 # robots-lens: ignore unknwon-field', 'unknwon-field'],
  ['# robots-lens: ignore field, since we need it\nFrob: 1', 'field'],
  ['# robots-lens: ignore-file unknown_field\n\nFrob: 1', 'unknown_field'],
  ['Frob: 1 # robots-lens: ignore redundant-rule as agreed', undefined],
  ['# robots-lens: ignore-file redundent-rule\nFrob: 1', undefined],
])('a finding explains the slip in %j', (lines, slip) => {
  const [{ message }] = runChecks(parse(`User-agent: *\nDisallow: /a\n${lines}\n`));
  expect(/no check is called "(.*)"\. Did you mean unknown-field\?/.exec(message)?.[1]).toBe(slip);
});
