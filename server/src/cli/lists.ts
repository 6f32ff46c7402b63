import type { Option } from 'commander';
import { commandHost, streamOf } from '../node/host';
import type { UrlList } from '../protocol/lists';
import { service, type ListInput, type Served } from '../service';
import { Refusal } from '../support/refusal';
import { uriOf } from './inputs';
import { once } from './options';
import { showProgress } from './terminal';

/** The lists and logs that a command is given. */

export const listHelp =
  'a list of URLs: plain text, a CSV, ZIP or .xlsx export, a sitemap or a log, as a file, an address or -';

export const columnOption = (): Option =>
  once('--column <name>', 'the column of --urls that has the URLs, by its name or its number');

/** A command has nothing else to let in. */
export const noPause = (): undefined => undefined;

export function assertOneStandardInput(names: readonly (string | undefined)[]): void {
  if (names.filter((name) => name === '-').length > 1)
    throw new Refusal('Only one input can come from standard input.');
}

export function localInput(name: string): ListInput {
  return { name: name === '-' ? 'standard input' : name, open: () => streamOf(name), uri: uriOf(name) };
}

export async function readLists(served: Served, names: readonly string[], column?: string): Promise<UrlList> {
  if (column !== undefined && names.length === 0) throw new Refusal('--column needs a table, given with --urls.');
  if (column?.trim() === '') throw new Refusal('--column needs the name of a column.');
  if (names.length === 0) return { rows: [], notes: [], problems: [] };
  const inputs = names.map((name) => (/^https?:\/\//i.test(name) ? name : localInput(name)));
  const pause = (): undefined => void showProgress(`Reading ${names.join(', ')}`);
  return service.readLists(commandHost, served, inputs, pause, column).finally(() => showProgress(''));
}
