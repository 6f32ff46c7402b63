import { readLog } from '../../lists/logs/log-reader';
import type { LoggedRequest } from '../../lists/logs/request';
import { readNamed, type NamedBytes } from '../../lists/named-bytes';
import { textOf } from '../../lists/text';
import type { Traffic } from '../../protocol/traffic';
import type { Pause } from '../../support/pause';
import { Refusal } from '../../support/refusal';
import { count } from '../../support/wording';
import type { RobotsFile } from '../robots-file';
import { Tally } from './tally';

const requestsPerReport = 2 ** 14;

const caveat =
  'Crawlers are named by their User-Agent header, which anyone can forge. Requests are judged by the file as it was at this check, and it may have said otherwise when they were made.';

/** Streams the logs past the file. One that cannot be read refuses the whole report, which would otherwise count too few. */
export async function countTraffic(
  { model, siteFacts }: RobotsFile,
  logs: readonly NamedBytes[],
  pause: Pause,
  onProgress: (message: string) => void,
): Promise<Traffic> {
  const tally = new Tally(model);
  const notes: string[] = [];
  const unreadableNotes: string[] = [];
  let [requests, unreadable, size, isIncomplete] = [0, 0, 0, false];
  async function* measured(text: AsyncIterable<string>): AsyncGenerator<string> {
    for await (const piece of text) {
      size += piece.length;
      yield piece;
    }
  }
  for (const log of logs) {
    const take = (request: LoggedRequest): void => {
      tally.add(request);
      if (++requests % requestsPerReport === 0) onProgress(`${log.name}: ${count(requests, 'request')} so far`);
    };
    await readNamed(log, async (bytes) => {
      const summary = await readLog(measured(textOf(bytes)), take, { site: siteFacts.statedSite, pause });
      if (summary.withoutHeader === summary.requests)
        throw new Refusal('it does not record the User-Agent header, so crawlers cannot be told from people');
      unreadable += summary.unreadable;
      isIncomplete ||= summary.isIncomplete;
      const named = summary.notes.map((note) => `${log.name}: ${note}`);
      if (summary.unreadable + summary.withoutHeader > 0) unreadableNotes.push(...named.splice(0, 1));
      notes.push(...named);
    });
  }
  return {
    requests,
    unreadable,
    unreadableNotes,
    isIncomplete,
    size,
    crawlers: tally.crawlers(),
    rules: tally.rules(),
    notes: [...notes, ...tally.notes(), caveat],
  };
}
