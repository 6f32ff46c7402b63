import { createHash } from 'node:crypto';
import { messageOf } from '../../server/src/checks/check';
import { runChecks } from '../../server/src/checks/run';
import { groupBy, uniqueBy } from '../../server/src/support/collections';
import { table } from '../bench/measure';
import { load, siteNames } from './reference';

/** npm run findings [-- --sample]: counts over the corpus, or the errors and warnings to read in their files. */

const sampleSize = 10;

// The fixtures have this too, but they import Vitest, which loads only inside a test run.
const isSerious = ({ severity }) => severity === 'error' || severity === 'warning';

const findings = siteNames().flatMap((file) => {
  const model = load('corpus/sites', file);
  return runChecks(model).map((finding) => ({
    ...finding,
    message: messageOf(finding),
    file,
    text: model.document.line(finding.line).text,
    order: createHash('sha1').update(`${file}:${finding.line}`).digest('hex'),
  }));
});
const byCode = [...groupBy(findings, ({ code }) => code)].sort(([one], [other]) => one.localeCompare(other));
const onePerFile = (some) => uniqueBy(some, ({ file }) => file);

if (process.argv.includes('--sample')) {
  for (const [code, all] of byCode) {
    const shuffled = all.filter(isSerious).sort((one, other) => one.order.localeCompare(other.order));
    const sample = [...new Set([...onePerFile(shuffled), ...shuffled])].slice(0, sampleSize);
    for (const { file, line, text, message } of sample)
      console.log([code, `${file}:${line + 1}`, JSON.stringify(text.slice(0, 100)), message].join('\t'));
  }
} else {
  const rows = byCode.map(([code, all]) => {
    const serious = all.filter(isSerious);
    return [code, ...[serious.length, onePerFile(serious).length, all.length - serious.length].map(String)];
  });
  const flagged = onePerFile(findings.filter(isSerious)).length;
  table(
    `${siteNames().length} files, ${flagged} with an error or warning`,
    ['Code', 'Errors and warnings', 'In files', 'Notes'],
    rows,
  );
}
