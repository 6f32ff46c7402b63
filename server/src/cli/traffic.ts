import type { Command } from 'commander';
import { commandHost } from '../node/host';
import { service, type Served } from '../service';
import { assertOneStandardInput, localInput, noPause } from './lists';
import { exiting, formatOption, once, sourceHelp, type ExitCode } from './options';
import { loadSource } from './inputs';
import { complain, print, printJson, showProgress, tell, visible } from './terminal';

interface Flags {
  site?: string;
  since?: string;
  until?: string;
  format: 'text' | 'json' | 'csv';
}

async function traffic(name: string, logs: string[], { site, since, until, format }: Flags): Promise<ExitCode> {
  assertOneStandardInput([name, ...logs]);
  const input = await loadSource(name, { site });
  const { served } = input;
  const withSite = (): Promise<Served> => input.withSite(served, noPause);
  const report = await service
    .traffic(commandHost, served, logs.map(localInput), {
      pause: noPause,
      onProgress: showProgress,
      since,
      until,
      withSite,
    })
    .finally(() => showProgress(''));
  const result = report.traffic;
  if (format === 'csv') for (const note of [...result.unreadableNotes, ...result.warnings]) tell(note);
  if (format === 'json') printJson(report.publish());
  else print(visible(format === 'csv' ? report.csv() : `${report.describe(input.write ? name : 'robots.txt')}\n`));
  if (format === 'csv') for (const note of result.notes) tell(note);
  const hasDoubts = result.crawlers.some(({ undecided }) => undecided > 0);
  if (hasDoubts) complain('For some requests it cannot be told whether the file blocks them.');
  if (result.isIncomplete) complain('Too many lines could not be read, so the counts are not known.');
  return hasDoubts || result.isIncomplete ? 2 : 0;
}

export function define(command: Command): void {
  command
    .description(
      'Say where crawlers spend their requests, which rule would save them, and who fetches what is blocked.',
    )
    .argument('<source>', sourceHelp)
    .argument('<log...>', 'an access log (combined, JSON lines or W3C, gzipped or not), or - for standard input')
    .addOption(once('--site <url>', "the site's address: requests for other hosts are then left out"))
    .addOption(once('--since <date>', 'leave out the requests before this day or time, such as 2026-10-01'))
    .addOption(once('--until <date>', 'leave out those after it'))
    .addOption(formatOption('text', 'json', 'csv'))
    .action(exiting(traffic));
}
