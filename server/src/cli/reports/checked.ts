import type { CrawlReport } from '../../service/crawl';
import type { CheckReport, Diagnostic } from '../../service/diagnostics';
import { count, number } from '../../support/wording';
import { inline } from '../terminal';

export interface Checked extends CheckReport {
  path: string;
  /** For a live file, what a crawl read. Standard input has no folder unless a root is stated. */
  site?: CrawlReport | keyof typeof withoutSite;
}

export function crawlOf({ site }: Checked): CrawlReport | undefined {
  return typeof site === 'object' ? site : undefined;
}

const withoutSite = {
  'not-crawled':
    "The site's sitemaps and pages were not read, so blocked-sitemap-url, unreadable-sitemap, blocked-noindex-page and noindex-home-page did not run, and wrong-sitemap and blocks-page-resources ran only in part. --crawl runs them.",
  'no-folder': "Standard input was not checked against a site's pages, routes and sitemaps.",
};

/** What a reader must know of how much of the file's site was read. */
export function describeSite({ site, diagnostics }: Checked): string | undefined {
  if (site) return typeof site === 'string' ? withoutSite[site] : [site.summary, ...site.omissions].join(' ');
  return diagnostics.find(({ code }) => code === 'incomplete-site')?.message;
}

export interface ReportOptions {
  showsNotes?: boolean;
  /** False when some file could not be read. */
  isWhole: boolean;
}

export const isNote = ({ severity }: Diagnostic): boolean => severity === 'information' || severity === 'hint';

const has = ({ diagnostics }: Checked, wanted: string): boolean => diagnostics.some(({ code }) => code === wanted);

/** The summary has a sentence of its own for each of these. */
const gapCodes = ['unreadable-source', 'incomplete-site'];

/** It never says "No problems" of what was not checked. */
export function summarise(files: readonly Checked[], { isWhole }: ReportOptions): string {
  const all = files.flatMap(({ diagnostics }) => diagnostics);
  const [errors, warnings] = [
    all.filter(({ severity }) => severity === 'error').length,
    all.filter(({ severity }) => severity === 'warning').length,
  ];
  const unanswered = all.filter(({ cannotTell, code }) => cannotTell && !gapCodes.includes(code)).length;
  const fixable = all.filter(({ hasSafeFix }) => hasSafeFix).length;
  const unreadable = files.filter(({ isUnreadable }) => isUnreadable).length;
  const unknown = files.filter((file) => file.hasUnknownRules && !file.isUnreadable).length;
  const isClear =
    all.length + unknown + unreadable === 0 && isWhole && !files.some((file) => crawlOf(file)?.omissions.length);
  const [only, second] = files;
  const totals = `${count(errors, 'error')}, ${count(warnings, 'warning')} and ${count(all.filter(isNote).length, 'note')}`;
  return [
    `${isClear ? 'No problems' : totals} in ${only && !second ? inline(only.path === '-' ? 'standard input' : only.path) : count(files.length, 'file')}.`,
    unanswered > 0 && `${count(unanswered, 'question')} could not be answered.`,
    unreadable > 0 && `${count(unreadable, 'file')} could not be read, so nothing there was checked.`,
    unknown > 0 && `In ${count(unknown, 'file')}, rules that are known only when the site is built were not checked.`,
    !isWhole && 'Not everything could be read.',
    files.some((file) => has(file, 'incomplete-site')) && "Not all of the site's files were checked.",
    fixable > 0 && `--fix mends ${number(fixable)} safely.`,
    ...new Set(files.map((file) => file.site && describeSite(file))),
  ]
    .filter(Boolean)
    .join(' ');
}
