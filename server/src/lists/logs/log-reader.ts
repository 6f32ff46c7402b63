import type { Pause } from '../../support/pause';
import { Refusal } from '../../support/refusal';
import { count, number } from '../../support/wording';
import { detached } from '../text';
import { asksForNoPage, readCombinedLine } from './combined';
import { jsonReader } from './json';
import { siteName, type LoggedRequest } from './request';
import { w3cReader } from './w3c';

/** A longer line is counted as unreadable, and never held in memory. */
const maxLineLength = 128 * 1024;

/** With more than this share of its lines unreadable, a log's counts are not known. */
const mostUnreadablePercent = 5;

/** The first bytes of gzip data, read as UTF-8. */
const gzipStart = '\x1F\uFFFD\x08';

/** Gives a line's request, null for a line that is not meant to have one, or undefined for an unreadable line. */
export function lineReader(): (line: string) => LoggedRequest | null | undefined {
  const readJsonLine = jsonReader();
  let readW3cLine: ReturnType<typeof w3cReader> | undefined;
  // Each line is taken by its own form, since logs are often joined.
  return (text) => {
    const line = text.trim();
    if (line.startsWith('{')) return readJsonLine(line);
    // The brackets are those of a JSON array.
    if (!/^(?:#|[[\]]?$)/.test(line)) return readW3cLine?.(line) ?? readCombinedLine(line);
    if (/^#Fields:/i.test(line)) readW3cLine = w3cReader(line.slice('#Fields:'.length));
    return null;
  };
}

/** Calls `take` for each line, with undefined for one that is too long. */
async function forEachLine(
  text: AsyncIterable<string>,
  take: (line: string | undefined) => void,
  pause: Pause,
): Promise<void> {
  let partial: string | undefined = '';
  let endedInReturn = false;
  const joined = (more = ''): string | undefined =>
    partial === undefined || partial.length + more.length > maxLineLength ? undefined : partial + more;
  for await (const piece of text) {
    const lines = piece.includes('\r') ? piece.split(/\r\n?|\n/) : piece.split('\n');
    if (endedInReturn && piece.startsWith('\n')) lines.shift();
    endedInReturn = piece.endsWith('\r');
    const last = lines.pop();
    for (const line of lines) {
      take(joined(line));
      partial = '';
    }
    partial = joined(last);
    await pause();
  }
  take(partial);
}

export interface LogSummary {
  requests: number;
  unreadable: number;
  /** The requests with no User-Agent field, which cannot be judged. */
  withoutHeader: number;
  /** So many lines are unreadable or lack that field that the log's counts are not known. */
  isIncomplete: boolean;
  /** What a reader of the figures must know, the lines that were not judged first. None is quoted, because it holds a visitor's address. */
  notes: string[];
}

/** Streams a log's requests to `take`. With a `site`, requests that the log records for other hosts are left out. */
export async function readLog(
  text: AsyncIterable<string>,
  take: (request: LoggedRequest) => void,
  { site, pause }: { site?: string; pause: Pause },
): Promise<LogSummary> {
  const readLine = lineReader();
  const ownName = site && siteName(new URL(site).host);
  const names = new Set<string>();
  let [lineNumber, requests, unreadable, firstUnreadable, tooLong, elsewhere] = [0, 0, 0, 0, 0, 0];
  let withoutHeader = 0;
  /** The lines that may have been a crawler's requests for pages but cannot be judged, and the number of the last. */
  let [lost, lastLost] = [0, 0];

  const takeLine = (line: string | undefined): void => {
    lineNumber++;
    if (line?.startsWith(gzipStart))
      throw new Refusal('it mixes plain and gzipped logs. Name each file, or pipe them through zcat -f');
    const request = line === undefined ? undefined : readLine(line);
    if (line === undefined) tooLong++;
    if (request === undefined && unreadable++ === 0) firstUnreadable = lineNumber;
    if (request === undefined && !asksForNoPage(line ?? '')) [lost, lastLost] = [lost + 1, lineNumber];
    if (!request) return;
    const name = request.host && siteName(request.host);
    if (name && ownName && name !== ownName) return void elsewhere++;
    if (name && names.size < 2) names.add(detached(name));
    if (request.header === undefined) [withoutHeader, lost, lastLost] = [withoutHeader + 1, lost + 1, lineNumber];
    requests++;
    take(request);
  };
  await forEachLine(text, takeLine, pause);

  const limit = `longer than the limit of ${maxLineLength / 1024} KiB`;
  if (requests === 0) {
    if (elsewhere > 0) throw new Refusal(`all of its requests are for other hosts than ${ownName ?? ''}`);
    if (unreadable === 0) throw new Refusal('it holds no request');
    if (tooLong === unreadable) throw new Refusal(`every line is ${limit}`);
    throw new Refusal(
      'no line is a request in the combined, JSON-lines or W3C format (a W3C log needs its #Fields line)',
    );
  }
  const lines = requests + elsewhere + unreadable;
  // A log that is still being written ends in a cut line, and one stray line is no large share even of a short log.
  const isIncomplete = lost - Number(lastLost === lineNumber) > Math.max(1, (lines * mostUnreadablePercent) / 100);
  const consequence = ` That is more than ${mostUnreadablePercent}% of its ${number(lines)} lines, so its counts are not known. ${withoutHeader > unreadable ? 'Have the server log that header for every request' : 'Remove the lines that are no requests, or have the server log in the combined, JSON-lines or W3C format'}.`;
  const gaps = [
    unreadable > 0 &&
      `${count(unreadable, 'line')} could not be read as a request (${unreadable > 1 ? 'the first is ' : ''}line ${firstUnreadable})${tooLong > 0 ? `, ${number(tooLong)} ${limit}` : ''}.`,
    withoutHeader > 0 && `No User-Agent header is recorded for ${count(withoutHeader, 'request')}.`,
  ].filter((gap) => gap !== false);
  const notes = [
    gaps.length > 0 && gaps.join(' ') + (isIncomplete ? consequence : ''),
    elsewhere > 0 && `Left out: ${count(elsewhere, 'request')} for other hosts than ${ownName ?? ''}.`,
    names.size > 1 &&
      "It has requests for several hosts, and all are counted. State the site's address to count only its own.",
  ];
  return { requests, unreadable, withoutHeader, isIncomplete, notes: notes.filter((note) => note !== false) };
}
