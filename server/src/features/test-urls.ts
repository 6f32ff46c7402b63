import type { Visitor } from '../crawlers/visitor';
import { lineOf, sharedDecider } from '../matching/verdict';
import type { Grid, GridRow, UrlResult } from '../protocol';
import type { Pause } from '../site/host';
import { notUrlMessage, parseRequest } from '../syntax/urls';
import { foreignNote, Judge } from './judge';
import { visitorsAskedFor, type Subject } from './subject';

/** URL by URL, and for each, visitor by visitor. A bad URL gets its own error and stops nothing. */
export function testUrls(
  { model, surroundings }: Subject,
  urls: readonly string[],
  visitors: readonly Visitor[],
): UrlResult[] {
  const judges = visitors.map((visitor) => new Judge(model, visitor));
  const decideIn = sharedDecider();
  const results: UrlResult[] = [];
  for (const url of urls) {
    const request = parseRequest(url);
    const foreign = request && foreignNote(model, surroundings, request);
    for (const judge of judges) {
      const agent = judge.visitor.name;
      if (!request) {
        results.push({ url, agent, allowed: null, line: null, error: notUrlMessage(url) });
        continue;
      }
      const { allowed, rule, caveats } = judge.judge(request.path, decideIn);
      const result: UrlResult = { url, agent, allowed, line: lineOf(rule) };
      if (caveats.length > 0) result.notes = caveats.map(({ note }) => note);
      if (foreign) [result.governed, result.notes] = [false, [foreign, ...(result.notes ?? [])]];
      results.push(result);
    }
  }
  return results;
}

function letterFor({ allowed, notes }: UrlResult): string {
  const letter = allowed ? 'a' : 'b';
  return notes ? letter.toUpperCase() : letter;
}

const urlsPerStep = 500;

/** The same results, small enough to send on every edit, and worked out in steps so that typing goes on. */
export async function urlGrid(
  subject: Subject,
  urls: readonly string[],
  agents: readonly string[] | undefined,
  pause: Pause,
): Promise<Grid> {
  const { visitors, errors } = visitorsAskedFor(subject, agents);
  const rows: GridRow[] = [];
  while (rows.length < urls.length) {
    const some = urls.slice(rows.length, rows.length + urlsPerStep);
    const results = testUrls(subject, some, visitors);
    some.forEach((url, at) => {
      const cells = results.slice(at * visitors.length, (at + 1) * visitors.length);
      const message = cells[0]?.error ?? (cells[0]?.governed === false ? cells[0].notes?.[0] : undefined);
      rows.push(message ? { url, verdicts: '', message } : { url, verdicts: cells.map(letterFor).join('') });
    });
    await pause();
  }
  return { agents: visitors.map(({ name }) => name), rows, errors };
}
