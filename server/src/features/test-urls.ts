import type { Visitor } from '../crawlers/visitor';
import { lineOf } from '../matching/verdict';
import type { Grid, GridRow, UrlResult } from '../protocol';
import type { Pause } from '../site/host';
import { notUrlMessage, parseRequest } from '../syntax/urls';
import { foreignNote, Judge } from './judge';
import { visitorsAskedFor, type Subject } from './subject';

const urlsPerStep = 200;

/** URL by URL, and for each, visitor by visitor. A bad URL gets its own error and stops nothing. */
export function* testInSteps(
  { model, surroundings }: Subject,
  urls: readonly string[],
  visitors: readonly Visitor[],
): Generator<UrlResult[]> {
  const judges = visitors.map((visitor) => new Judge(model, visitor));
  for (let from = 0; from < urls.length; from += urlsPerStep) {
    const results: UrlResult[] = [];
    for (const url of urls.slice(from, from + urlsPerStep)) {
      const request = parseRequest(url);
      const foreign = request && foreignNote(model, surroundings, request);
      for (const judge of judges) {
        const agent = judge.visitor.name;
        if (!request) {
          results.push({ url, agent, allowed: null, line: null, error: notUrlMessage(url) });
          continue;
        }
        const { allowed, rule, caveats } = judge.judge(request.path);
        const result: UrlResult = { url, agent, allowed, line: lineOf(rule) };
        if (caveats.length > 0) result.notes = caveats.map(({ note }) => note);
        if (foreign) [result.governed, result.notes] = [false, [foreign, ...(result.notes ?? [])]];
        results.push(result);
      }
    }
    yield results;
  }
}

/** With pauses, so that typing goes on during a long list. */
export async function testUrls(
  subject: Subject,
  urls: readonly string[],
  visitors: readonly Visitor[],
  pause: Pause,
): Promise<UrlResult[]> {
  const all: UrlResult[] = [];
  for (const results of testInSteps(subject, urls, visitors)) {
    for (const result of results) all.push(result);
    await pause();
  }
  return all;
}

function toRow(url: string, cells: UrlResult[]): GridRow {
  const message = cells[0]?.error ?? (cells[0]?.governed === false ? cells[0].notes?.[0] : undefined);
  const letters = cells.map(({ allowed, notes }) => (notes ? 'AB' : 'ab').charAt(allowed ? 0 : 1));
  return message ? { url, verdicts: '', message } : { url, verdicts: letters.join('') };
}

/** The same results, small enough to send on every edit. */
export async function urlGrid(
  subject: Subject,
  urls: readonly string[],
  agents: readonly string[] | undefined,
  pause: Pause,
): Promise<Grid> {
  const { visitors, errors } = visitorsAskedFor(subject, agents);
  const rows: GridRow[] = [];
  for (const results of testInSteps(subject, urls, visitors)) {
    for (let at = 0; at < results.length; at += visitors.length)
      rows.push(toRow(urls[rows.length] ?? '', results.slice(at, at + visitors.length)));
    await pause();
  }
  return { agents: visitors.map(({ name }) => name), rows, errors };
}
