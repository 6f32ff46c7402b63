import { compareSources, publishDiff } from '../service/changes';
import { diagnosticsOf, publishDiagnostic } from '../service/diagnostics';
import { analyseText } from '../service/text';
import { testerFor } from '../service/verdicts';
import type { Parse, Result, Robots } from '../protocol/library';

export type * from '../protocol/library';

const analyses = new WeakMap<Robots, ReturnType<typeof analyseText>>();

function countFromOne(result: Result): void {
  if (result.line !== null) result.line++;
}

export const parse: Parse = (text, options) => {
  if (typeof text !== 'string' || /^[^\s#]*robots\.txt$/.test(text))
    throw new TypeError('parse takes the text of a robots.txt as a string, not its path or address.');
  const analysis = analyseText(text, options);
  const testers = new Map<string, ReturnType<typeof testerFor>>();
  const robots: Robots = {
    test(url, agent) {
      let tester = testers.get(agent);
      if (!tester) {
        if (typeof agent !== 'string') throw new TypeError('test takes a URL and the name of a crawler, or "*".');
        testers.set(agent, (tester = testerFor(analysis, agent)));
      }
      const result = tester(String(url));
      countFromOne(result);
      result.crawlers?.forEach(countFromOne);
      return result;
    },
    check: () => diagnosticsOf(analysis).map(publishDiagnostic),
    diff(next) {
      const other = analyses.get(next);
      if (!other) throw new TypeError('diff takes what parse returns.');
      return publishDiff(compareSources(analysis, other));
    },
  };
  analyses.set(robots, analysis);
  return robots;
};
