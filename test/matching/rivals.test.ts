import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Model } from '../../server/src/matching/model';
import { possibleRivals } from '../../server/src/matching/rivals';
import { google } from '../../server/src/syntax/readings';
import { fileOf, rule, seeded } from '../support/brute-force';
import { parse } from '../../server/src/library';

const entriesIn = (text) => Model.parse(text).rulesNaming('*', google).entries();

test("every entry that matches another's own prefix or glob is a possible rival", () => {
  const holds = (list) => {
    const entries = entriesIn(fileOf(list));
    const rivals = new Set(possibleRivals(entries));
    const isRival = (one) =>
      entries.some((other) => other !== one && one.matches(other.segments ? other.glob : other.prefix));
    return entries.filter(isRival).every((one) => rivals.has(one));
  };
  fc.assert(fc.property(fc.array(rule, { maxLength: 30, size: 'max' }), holds), seeded(500));
});

test('in a long list of pages most are no rivals, and the few dead rules are found', () => {
  const pages = Array.from({ length: 3_000 }, (_, at) => `Disallow: /p/${at}/\n`).join('');
  const text = `User-agent: *\n${pages}Disallow: /p/7/old\nDisallow: /p/8/\nAllow: /p/9/\nAllow: /q\nDisallow: /*/2999/\n`;
  expect(possibleRivals(entriesIn(text)).length).toBeLessThan(300);
  expect(
    parse(text)
      .check()
      .map(({ code, line }) => `${text.split('\n')[line - 1]} ${code}`),
  ).toEqual([
    'Disallow: /p/9/ unreachable-rule',
    'Disallow: /p/2999/ redundant-rule',
    'Disallow: /p/7/old redundant-rule',
    'Disallow: /p/8/ unreachable-rule',
    'Allow: /q redundant-rule',
  ]);
});
