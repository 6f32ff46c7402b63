import { expect } from 'vitest';
import { runChecks } from '../../server/src/checks/run';
import { fixesFor } from '../../server/src/features/actions';
import { defaultSettings } from '../../server/src/features/settings';
import { Model } from '../../server/src/matching/model';
import { applyEdits } from '../../server/src/syntax/edits';

/** Takes the indentation and the first line break off a template literal. */
export function text(fixture) {
  if (!fixture.startsWith('\n')) return fixture;
  const indent = /^\n( *)/.exec(fixture)[1];
  return fixture.replaceAll(`\n${indent}`, '\n').slice(1).replace(/\n +$/, '\n');
}

export const parse = (fixture, fileName = 'robots.txt') => Model.parse(text(fixture), { fileName });

/** The file with a line of carets, severity and code under each finding. */
function annotate({ document }, problems) {
  const marks = (number) =>
    problems
      .filter(({ line }) => line === number)
      .map(
        ({
          code,
          severity,
          finding: {
            range: { start, end },
          },
        }) =>
          `\n${' '.repeat(start.character)}${'^'.repeat(Math.max(1, end.character - start.character))} ${severity} ${code}`,
      );
  return document.lines.map((line) => line.text + marks(line.number).join('')).join('\n');
}

/** The fixture must show every finding. Returns their messages. */
export function check(fixture, { fileName, ...options } = {}) {
  const model = parse(text(fixture).replace(/\n *\^+ (error|warning|information|hint) [a-z-]+/g, ''), fileName);
  const problems = runChecks(model, options);
  expect(annotate(model, problems)).toBe(text(fixture));
  return problems.map(({ finding }) => finding.message);
}

export function fixesIn(model, options = {}) {
  return runChecks(model, options).flatMap((problem) => fixesFor(model.document, problem));
}

/** Applies the first fix whose title holds `title`. */
export function checkFix(before, title, after, options = {}) {
  const model = parse(before);
  const fixes = fixesIn(model, options);
  const fix = fixes.find((each) => each.title.includes(title));
  expect(fix, `among: ${fixes.map((each) => each.title).join(' | ')}`).toBeDefined();
  expect(applyEdits(model.document, fix.edits)).toBe(text(after));
}

export const subjectOf = (fixture, surroundings = {}) => ({
  model: parse(fixture),
  surroundings,
  settings: defaultSettings,
});

/** `$0` marks the cursor. */
export function atCursor(fixture, surroundings = {}) {
  const above = text(fixture).split('$0')[0].split('\n');
  return [
    subjectOf(text(fixture).replace('$0', ''), surroundings),
    { line: above.length - 1, character: above.at(-1).length },
  ];
}

export const noPause = () => undefined;
