import { uriIn } from '../site/disk';
import type { Host } from '../site/host';
import { plainSource } from '../sources/plain';
import { Refusal } from '../support/refusal';
import { nameOf } from '../support/uris';
import { list } from '../support/wording';
import { decode } from '../syntax/document';
import { maxInputBytes } from '../syntax/limits';
import { Analysis } from './analysis';
import { counterpartsOf, type Version } from './counterpart';
import { readSource } from './loading';
import { analyse } from './reading';

/** The two sides of a comparison with a commit, where a file may be missing from either. */

export function withoutFile({ setting: { config }, siteFacts }: Analysis, note: string): Analysis {
  return new Analysis(plainSource(''), { config, origin: {}, notes: [note] }, siteFacts);
}

export function withNote({ source, setting, siteFacts, renderings }: Analysis, note: string): Analysis {
  return new Analysis(source, { ...setting, notes: [note] }, siteFacts, renderings);
}

/** The file as `host` has it, with the configuration of `now`. Undefined if it is missing or makes no robots.txt. */
export async function earlierFile(host: Host, uri: string, path: string, now: Analysis): Promise<Analysis | undefined> {
  const bytes = await host.readFile(uri, maxInputBytes);
  if (!bytes) return undefined;
  const { text, undecodable } = decode(bytes);
  const source = await readSource(host, uri, path, text);
  const origin = { fileName: nameOf(uri), path, undecodable };
  return source && analyse(source, { ...now.setting, origin, notes: [] }, now.siteFacts);
}

/** The one file of `other` that serves the site of `path`, if any. `doubt` starts the refusal when that cannot be told. */
export async function counterpartOf(
  path: string,
  own: Version,
  other: Version,
  doubt: string,
): Promise<{ uri: string; path: string } | undefined> {
  const { sure, possible } = await counterpartsOf(path, own, other);
  const [first, second] = sure;
  if (first && !second) return { uri: uriIn(other.root, first), path: first };
  const paths = first ? sure : possible;
  if (paths.length === 0) return undefined;
  throw new Refusal(
    `${doubt} ${paths.length > 1 ? 'any of ' : ''}${list(paths)}. Give diff the old file and the new one themselves.`,
  );
}
