import { otherSiteNote } from '../../site/site-facts';
import type { Crawler } from '../../crawlers/crawler';
import { lineOf } from '../../matching/verdict';
import type { ListRow } from '../../protocol/lists';
import type { UrlResult } from '../../protocol/verdicts';
import { groupBy } from '../../support/collections';
import type { Pause } from '../../support/pause';
import { notUrlMessage, parseRequest, type Request } from '../../support/urls';
import { verdictWord } from '../../support/wording';
import type { RobotsFile } from '../robots-file';
import { Judge } from './judge';

const urlsPerStep = 200;

/** The one way from a URL as the user gave it to a result. `request` is the URL, parsed. */
export function resultOf({ model, siteFacts }: RobotsFile, judge: Judge, url: string, request?: Request): UrlResult {
  const agent = judge.crawler.name;
  if (!request) return { url, agent, allowed: null, line: null, error: notUrlMessage(url) };
  const otherSite = otherSiteNote(model.document, siteFacts, request.origin);
  if (otherSite?.withholdsVerdict)
    return { url, agent, allowed: null, line: null, governed: false, error: otherSite.note };
  const judgement = judge.judge(request.path);
  if (judgement.allowed === null)
    return { url, agent, allowed: null, line: null, error: `Cannot tell, because ${judgement.cause}.` };
  const result: UrlResult = { url, agent, allowed: judgement.allowed, line: lineOf(judgement.rule) };
  if (otherSite ?? judgement.caveats.length > 0)
    result.notes = [...(otherSite ? [otherSite] : []), ...judgement.caveats].map(({ note }) => note);
  return result;
}

/** One result for all the crawlers of a purpose. It has a verdict only if they all have the same. */
export function resultOfPurpose(url: string, purpose: string, crawlers: UrlResult[]): UrlResult {
  const byVerdict = [...groupBy(crawlers, ({ allowed }) => allowed).values()];
  const doubt = crawlers.find(({ error }) => error);
  const [line = null, otherLine] = new Set(crawlers.map((each) => each.line));
  const result: UrlResult = { url, agent: purpose, allowed: null, line: null, crawlers };
  if (byVerdict.length > 1) {
    const parts = byVerdict.map(
      (same) => `${verdictWord(same[0].allowed)} for ${same.map(({ agent }) => agent).join(', ')}`,
    );
    return { ...result, error: `The crawlers of ${purpose} get different verdicts: ${parts.join('; ')}.` };
  }
  if (doubt) return { ...doubt, ...result };
  const notes = [...new Set(crawlers.flatMap((each) => each.notes ?? []))];
  const allowed = crawlers.every((each) => each.allowed);
  return { ...result, allowed, line: otherLine === undefined ? line : null, ...(notes.length > 0 && { notes }) };
}

/** A row that is not plainly a URL gets its error in place of a verdict. */
function resultOfRow(file: RobotsFile, judge: Judge, { url, count, error }: ListRow, request?: Request): UrlResult {
  const result: UrlResult = error
    ? { url, agent: judge.crawler.name, allowed: null, line: null, error }
    : resultOf(file, judge, url, request);
  if (count !== undefined) result.count = count;
  return result;
}

/** URL by URL, and for each, crawler by crawler. A bad URL gets its own error and stops nothing. */
export function* testInSteps(
  file: RobotsFile,
  urls: readonly (string | ListRow)[],
  crawlers: readonly Crawler[],
): Generator<UrlResult[]> {
  const judges = crawlers.map((crawler) => new Judge(file.model, crawler));
  for (let from = 0; from < urls.length; from += urlsPerStep) {
    const results: UrlResult[] = [];
    for (const given of urls.slice(from, from + urlsPerStep)) {
      const row = typeof given === 'string' ? { url: given } : given;
      const request = parseRequest(row.url);
      for (const judge of judges) results.push(resultOfRow(file, judge, row, request));
    }
    yield results;
  }
}

/** With pauses, so that typing goes on during a long list. */
export async function testUrls(
  file: RobotsFile,
  urls: readonly (string | ListRow)[],
  crawlers: readonly Crawler[],
  pause: Pause,
): Promise<UrlResult[]> {
  const all: UrlResult[] = [];
  for (const results of testInSteps(file, urls, crawlers)) {
    for (const result of results) all.push(result);
    await pause();
  }
  return all;
}
