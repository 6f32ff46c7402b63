import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Commit } from '../node/commit';
import { nodeHost } from '../node/host';
import { kindOf } from '../node/input';
import type { Analysis } from '../service/analysis';
import { counterpartOf, earlierFile, withNote, withoutFile } from '../service/base-version';
import type { Version } from '../service/counterpart';
import { loadBytes, type Loaded } from '../service/loading';
import { Refusal } from '../support/refusal';
import { pathBelow } from '../support/uris';
import { contextWith, loadSource, uriOf } from './inputs';

type Pair = [before: Analysis, after: Analysis];

function versionsOf(commit: Commit, name: string): { path: string; before: Version; now: Version } {
  const { root, before, now } = commit.files();
  return {
    path: pathBelow(root, uriOf(name)) ?? name,
    before: { host: commit.host, root, paths: new Set(before) },
    now: { host: nodeHost, root, paths: new Set(now) },
  };
}

async function sinceDeleted(commit: Commit, ref: string, name: string, site?: string): Promise<Pair> {
  const { path, before, now } = versionsOf(commit, name);
  const successor = await counterpartOf(
    path,
    before,
    now,
    `${name} is gone since ${ref}, and may have been replaced by`,
  );
  // An empty file in its place has the configuration that held for it.
  const { analysis } = successor
    ? await loadSource(relative('.', fileURLToPath(successor.uri)), { site })
    : ((await loadBytes(contextWith({ site }), new Uint8Array(), uriOf(join(name, '../robots.txt')))) as Loaded);
  const earlier = await earlierFile(commit.host, uriOf(name), path, analysis);
  if (!earlier) throw new Refusal(`${name} is gone, and made no robots.txt in ${ref}.`);
  return [
    earlier,
    successor
      ? withNote(analysis, `${path} is gone, so this is ${successor.path}.`)
      : withoutFile(analysis, `${path} is gone and nothing took its place, so every URL is open.`),
  ];
}

async function predecessor(commit: Commit, ref: string, name: string, analysis: Analysis): Promise<Analysis> {
  if (commit.ignoresFile) throw new Refusal(`git ignores ${name}, so ${ref} cannot tell what it was.`);
  const { path, before, now } = versionsOf(commit, name);
  const file = await counterpartOf(path, now, before, `${name} is new since ${ref}, and may have replaced`);
  const earlier = file && (await earlierFile(commit.host, file.uri, file.path, analysis));
  return earlier
    ? withNote(earlier, `This is ${file.path}, which the site had in ${ref}.`)
    : withoutFile(analysis, `${ref} has no such robots.txt, so every URL was open.`);
}

/** The site's robots.txt as a git ref has it, and as it is now. The file that is named may be in only one of them. */
export async function versionsSince(ref: string, name: string, site?: string): Promise<Pair> {
  const commit = new Commit(ref, resolve(name));
  if (!kindOf(name) && commit.goneSince().some(({ uri }) => uri === uriOf(name)))
    return sinceDeleted(commit, ref, name, site);
  const { analysis } = await loadSource(name, { site });
  const earlier = await earlierFile(commit.host, uriOf(name), analysis.setting.origin.path ?? '', analysis);
  return [earlier ?? (await predecessor(commit, ref, name, analysis)), analysis];
}
