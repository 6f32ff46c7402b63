import { fixesOf, isSerious } from '../support/fixtures';
import { messageOf } from '../../server/src/checks/check';
import { runChecks } from '../../server/src/checks/run';
import { Model } from '../../server/src/matching/model';
import { attempt, Refusal } from '../../server/src/support/refusal';
import { contentKindOf } from '../../server/src/syntax/content-kind';
import { applyEdits } from '../../server/src/syntax/editing/edits';
import { google } from '../../server/src/syntax/readings';
import { fixAll, format } from '../support/rewriting';
import { isAllowed } from '../support/verdicts';
import { load, rowsOf, siteNames, siteVerdicts } from './reference';
import { expect, test } from 'vitest';

const asRobotsTxt = ({ document }) => Model.parse(document.text, { ...document.origin, fileName: 'robots.txt' });

const isRewritable = ({ document }) =>
  contentKindOf(document) === 'robots' && !document.isOverLimit && document.origin.undecodable === undefined;

test('every file is checked to the end, and its fixes apply', () => {
  for (const file of siteNames()) {
    const model = load('corpus/sites', file);
    const findings = runChecks(model);
    expect
      .soft(
        findings.filter((each) => each.code === 'incomplete-analysis' || !messageOf(each)),
        file,
      )
      .toEqual([]);
    const firstOfEach = findings.filter(({ code }, at) => findings.findIndex((other) => other.code === code) === at);
    for (const { title, edits } of firstOfEach.flatMap((finding) => fixesOf(finding))) {
      expect.soft(applyEdits(model.document, edits) === model.document.text, `${file}: ${title}`).toBe(false);
    }
  }
});

test.each([
  ['fix-all', (model) => fixAll(model).model.document.text],
  ['format', (model) => format(model).text],
])('%s keeps every verdict, and changes nothing the second time', (_name, rewrite) => {
  const verdicts = siteVerdicts();
  let changed = 0;
  for (const file of siteNames()) {
    const model = asRobotsTxt(load('corpus/sites', file));
    const text = attempt(() => rewrite(model));
    expect.soft(text instanceof Refusal, `${file}: ${text.message}`).toBe(!isRewritable(model));
    if (text instanceof Refusal || text === model.document.text) continue;
    changed++;
    const after = model.withText(text);
    const rows = verdicts.get(file) ?? [];
    expect
      .soft(
        rows.filter(({ agent, url, allowed }) => isAllowed(after, agent, url, google) !== allowed),
        file,
      )
      .toEqual([]);
    expect.soft(rewrite(after) === text, file).toBe(true);
  }
  expect(changed).toBeGreaterThan(300);
});

test('template syntax causes no error or warning', () => {
  const serious = rowsOf('corpus/templates.tsv')
    .slice(1)
    .map((row) => row.split('\t')[0])
    .flatMap((file) =>
      runChecks(load('corpus/templates', file))
        .filter(isSerious)
        .map(({ code }) => `${file} ${code}`),
    );
  // Each of these is a mistake on a plain line, whatever the tags print, or a block that is never closed.
  expect([...new Set(serious)]).toEqual([
    '06/robots.txt blocks-page-resources',
    '07/robots.txt.liquid unreadable-source',
    '08/robots.txt.liquid invalid-line',
    '08/robots.txt.liquid unknown-field',
    '17/robots.njk invalid-agent',
    '27/robots.txt.template shadowed-group',
    '27/robots.txt.template retired-agent',
    '29/robots.txt relative-sitemap',
    '33/_robots.txt shadowed-group',
    '34/_robots.txt joined-lines',
  ]);
});
