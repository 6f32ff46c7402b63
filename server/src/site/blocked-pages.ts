import { matchesEverything } from '../matching/glob';
import type { RuleSet } from '../matching/rule-set';
import { decide } from '../matching/verdict';
import type { Pause } from '../support/pause';
import { Refusal } from '../support/refusal';
import { number } from '../support/wording';
import { isSkippedFolder, uriIn, type Disk } from './disk';
import { isPage, pageIn, pathOfPage, requestFor, type SiteFolder } from './scan';
import { maxPageBytes, type Page, type SiteFiles } from './site';

/** A scan reads only a part of a large site. Its blocked pages are looked for apart, because any may say noindex. */

const maxEntries = 200_000;

/** Whether some Disallow may match a page in the folder with this path. A rule for the whole site names no page. */
function reachOf(set: RuleSet): (folder: string) => boolean {
  const prefixes = set
    .entries()
    .filter(({ rule, pattern }) => !rule.allow && !matchesEverything(pattern) && !pattern.includes('?'))
    .map(({ prefix }) => prefix);
  return (folder) => {
    const spelled = set.reading.spellPath(folder);
    return prefixes.some((prefix) => spelled.startsWith(prefix) || prefix.startsWith(spelled));
  };
}

/** Only a page that says noindex is kept, so only one that may is parsed. */
function noindexPageAt(disk: Disk, uri: string, path: string): Promise<Page | Refusal | undefined> {
  return disk.start(uri, `noindex ${path}`, maxPageBytes, async (html) => {
    if (html instanceof Refusal) return html;
    const page = /robots|googlebot/i.test(html) ? await pageIn(path, html) : undefined;
    return page?.noindex ? page : undefined;
  });
}

/** Adds the pages that the scan left out, that `set` blocks and that say noindex. */
export async function withBlockedPages(
  disk: Disk,
  { uri, base }: SiteFolder,
  files: SiteFiles,
  set: RuleSet,
  pause: Pause,
): Promise<SiteFiles> {
  const mayReach = reachOf(set);
  const pages = [...files.pages];
  const scanned = new Set(pages.map(({ path }) => path));
  const isWanted = (path: string): boolean => {
    const { allowed, rule } = decide(set, path);
    return !allowed && !matchesEverything(rule?.pattern ?? '') && !scanned.has(path);
  };
  let unreadBlocked: SiteFiles['unreadBlocked'];
  let entries = 0;
  const folders = [''];
  for (const folder of folders) {
    for (const { name, isFolder } of await disk.list(uriIn(uri, folder))) {
      const file = folder + name;
      if (++entries > maxEntries) {
        const cause = `the search for blocked pages ends after ${number(maxEntries)} files and folders`;
        return { ...files, pages, unreadBlocked: { path: base + requestFor(folder), cause } };
      }
      if (isFolder) {
        if (!isSkippedFolder(name) && mayReach(base + requestFor(`${file}/`))) folders.push(`${file}/`);
      } else if (isPage(name)) {
        const path = pathOfPage(base, file);
        const page = isWanted(path) && (await noindexPageAt(disk, uriIn(uri, file), path));
        if (page instanceof Refusal) unreadBlocked ??= { path, cause: page.message };
        else if (page) pages.push(page);
      }
      await pause();
    }
  }
  return pages.length > files.pages.length || unreadBlocked ? { ...files, pages, unreadBlocked } : files;
}
