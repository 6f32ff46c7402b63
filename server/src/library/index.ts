import type { Parse, Result, Robots } from '../protocol/library';
import { service, type Served } from '../service';

export type * from '../protocol/library';

/** A WeakMap would keep each parsed file alive until a full collection. */
const servedKey = Symbol();

function countFromOne(result: Result): void {
  if (result.line !== null) result.line++;
}

export const parse: Parse = (text, options) => {
  if (typeof text !== 'string' || /^[^\s#]*robots\.txt$/.test(text))
    throw new TypeError('parse takes the text of a robots.txt as a string, not its path or address.');
  const served = service.loadText(text, options);
  const testers = new Map<string, ReturnType<typeof service.testerFor>>();
  const robots: Robots = {
    test(url, agent) {
      let tester = testers.get(agent);
      if (!tester) {
        if (typeof agent !== 'string') throw new TypeError('test takes a URL and the name of a crawler, or "*".');
        testers.set(agent, (tester = service.testerFor(served, agent)));
      }
      const result = tester(String(url));
      countFromOne(result);
      result.crawlers?.forEach(countFromOne);
      return result;
    },
    check: () => service.publishDiagnostics(served),
    diff(next) {
      const other = (next as { [servedKey]?: Served } | null | undefined)?.[servedKey];
      if (!other) throw new TypeError('diff takes what parse returns.');
      return service.diff(served, other).publish();
    },
  };
  return Object.defineProperty(robots, servedKey, { value: served });
};
