import { expect, test } from 'vitest';
import { messageOf } from '../../server/src/checks/check';
import { runChecks } from '../../server/src/checks/run';
import { diff } from '../../server/src/features/reports/diff';
import { Model } from '../../server/src/matching/model';
import { attempt } from '../../server/src/support/refusal';
import { format } from '../support/rewriting';

/** At this length, linear work takes milliseconds and quadratic work tens of seconds, so the limit need not be tight. */
const length = 200_000;
const mostSeconds = 4;

const starts = [
  '',
  'User-agent: ',
  'Disallow: /',
  'Allow: ',
  'Disallow ',
  'Sitemap: ',
  'Crawl-delay: ',
  'Content-Usage: ',
  'Content-Signal: ',
  '# expect: ',
];
const fillers = [...' a1/*.,($%#é', 'a ', '*a', '/.', '{,', '(|', 'a=', '*?', '.?', '*{', '{{'];

function cpuSecondsOf(work) {
  const start = process.cpuUsage();
  work();
  return process.cpuUsage(start).user / 1e6;
}

function useEverything(text) {
  const model = Model.parse(text, { fileName: 'robots.txt', isServed: true });
  for (const finding of runChecks(model)) [messageOf(finding), finding.fixes?.()].join();
  attempt(() => format(model));
  diff(Model.parse('User-agent: *\nDisallow: /a\n'), model);
}

test.each(starts)(
  'no long line after %j takes quadratic time',
  (start) => {
    for (const filler of fillers) {
      const line = `${start}${filler.repeat(length / filler.length)} (x)`;
      const seconds = cpuSecondsOf(() => useEverything(`User-agent: *\n${line}\nDisallow: /a\n`));
      expect(seconds, filler).toBeLessThan(mostSeconds);
    }
  },
  120_000,
);
