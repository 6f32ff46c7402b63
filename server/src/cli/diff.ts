import type { Command } from 'commander';
import type { Analysis } from '../service/analysis';
import { compareSources, describe, publishDiff } from '../service/changes';
import { describeWeighed, publishWeighed, weigh } from '../service/weighed-changes';
import { markdown, paragraphs, plainText } from '../support/markup';
import { Refusal } from '../support/refusal';
import { assertOneStandardInput, listHelp, noPause, readLists } from './lists';
import { exiting, formatOption, once, repeated, sourceHelp, type ExitCode } from './options';
import { isAddress, loadSource } from './inputs';
import { complain, print, printJson, visible } from './terminal';

interface Flags {
  base?: string;
  urls?: string[];
  site?: string;
  format: 'text' | 'json' | 'markdown';
}

async function versionsOf(
  first: string,
  second: string | undefined,
  { base, site }: Flags,
): Promise<[Analysis, Analysis]> {
  if ((base === undefined) === (second === undefined))
    throw new Refusal('diff needs two files or URLs, OLD and NEW, or --base REF and one file.');
  if (base === undefined)
    return [(await loadSource(first)).analysis, (await loadSource(second ?? '', { site })).analysis];
  if (first === '-' || isAddress(first)) throw new Refusal('--base needs a local file.');
  return (await import('./base-version')).versionsSince(base, first, site);
}

async function diff(first: string, second: string | undefined, flags: Flags): Promise<ExitCode> {
  const { urls: lists = [], format } = flags;
  assertOneStandardInput([first, second, ...lists]);
  const comparison = compareSources(...(await versionsOf(first, second, flags)));
  const list = { ...(await readLists(comparison.after, lists)), name: lists.length > 1 ? 'the lists' : 'the list' };
  const weighed = lists.length > 0 ? await weigh(comparison, list, noPause) : undefined;
  if (format === 'json') printJson(weighed ? publishWeighed(weighed) : publishDiff(comparison));
  else {
    // Outside the editor, a link to a line leads nowhere.
    const markup = format === 'markdown' ? { ...markdown, line: plainText.line } : plainText;
    const heading = format === 'markdown' && '### What this change to robots.txt does';
    print(
      `${visible(paragraphs(heading, weighed ? describeWeighed(weighed, markup) : describe(comparison, markup)))}\n`,
    );
  }
  if (comparison.outcome !== 'unreadable')
    return comparison.outcome === 'same' && weighed?.isComplete !== false ? 0 : 1;
  complain('Nothing was compared, because a version could not be read.');
  return 2;
}

export function define(command: Command): void {
  command
    .description('Say who gains or loses which URLs, and what else crawlers are told differently.')
    .usage('[options] OLD NEW | --base REF FILE')
    .argument('<old>', sourceHelp)
    .argument('[new]', 'the same')
    .addOption(once('--base <ref>', 'take the old text of FILE from this git commit, branch or tag'))
    .addOption(repeated('--urls <list>', `weigh the change by ${listHelp}`))
    .addOption(once('--site <url>', "the site's address: listed URLs of other sites are then not judged"))
    .addOption(formatOption('text', 'json', 'markdown'))
    .action(exiting(diff));
}
