import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { commandHost } from '../node/host';
import { kindOf, readBytes } from '../node/input';
import { service, type Context, type Loaded } from '../service';
import { Refusal } from '../support/refusal';
import { complain, showProgress } from './terminal';
import { statedValues } from './values';

/** A SOURCE of the command, read. */
export interface NamedSource extends Loaded {
  /** As the user gave it, or the URL that was fetched. */
  name: string;
  /** Set for a local file: replaces its text. */
  write?: (text: string) => Promise<void>;
}

export const uriOf = (path: string): string => pathToFileURL(resolve(path)).href;

export function contextWith(flags?: Context['flags']): Context {
  return { host: commandHost, folder: uriOf('.'), flags: { ...flags, values: statedValues() } };
}

/** A URL, or a host with a port that is not the name of a file. */
export function isAddress(name: string): boolean {
  return (
    /^[a-z][a-z\d+.-]+:\/\//i.test(name) || (/^(?:[\w.-]+|\[[\da-f:]+\]):\d+(?:\/|$)/i.test(name) && !kindOf(name))
  );
}

/** Undefined for code that makes no robots.txt. */
export async function loadIfRobots(name: string, flags?: Context['flags']): Promise<NamedSource | undefined> {
  const context = contextWith(flags);
  if (isAddress(name)) {
    showProgress(`Fetching ${name}`);
    const { url, ...loaded } = await service.loadLive(context, name).finally(() => showProgress(''));
    return { ...loaded, name: url };
  }
  const bytes = await readBytes(name);
  const loaded = await service.loadFile(context, bytes, name === '-' ? undefined : uriOf(name));
  const write = async (text: string): Promise<void> =>
    (await import('../node/write-whole')).writeWhole(name, text, bytes);
  return loaded && { ...loaded, name, write: name === '-' ? undefined : write };
}

export async function loadSource(name: string, flags?: Context['flags']): Promise<NamedSource> {
  const input = await loadIfRobots(name, flags);
  if (!input) throw new Refusal(`${name} is code that makes no robots.txt, so it is left as it is.`);
  return input;
}

/** Runs `work` for each name. One that is refused gets its line and stops no other. Returns whether none was. */
export async function forEachSource(names: readonly string[], work: (name: string) => Promise<void>): Promise<boolean> {
  let allDone = true;
  for (const [at, name] of names.entries()) {
    showProgress(`${at + 1}/${names.length} ${name}`);
    try {
      await work(name);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complain(error.message.includes(name) ? error.message : `${name}: ${error.message}`);
      allDone = false;
    }
  }
  showProgress('');
  return allDone;
}
