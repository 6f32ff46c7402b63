import { join } from 'node:path';
import type { Command } from 'commander';
import { commandHost } from '../node/host';
import { kindOf } from '../node/input';
import { service } from '../service';
import { Refusal } from '../support/refusal';
import { fix } from './fix';
import { exiting, formatOption, once, type ExitCode } from './options';
import { crawlOf, type Checked, type ReportOptions } from './reports/checked';
import { forEachSource, isAddress, loadIfRobots, loadSource, type NamedSource } from './inputs';
import { loadFound, nothingFoundIn, searchFolder } from './search';
import { complain, showProgress, tell } from './terminal';

interface Flags {
  fix?: boolean;
  unsafeFixes?: boolean;
  crawl?: boolean;
  site?: string;
  root?: string;
  failOn?: string;
  notes?: boolean;
  format: keyof typeof reports;
}

type Report = (files: Checked[], options: ReportOptions) => void | Promise<void>;

const reports: Record<'text' | 'json' | 'github' | 'sarif', () => Promise<{ report: Report }>> = {
  text: () => import('./reports/text'),
  json: () => import('./reports/json'),
  github: () => import('./reports/github'),
  sarif: () => import('./reports/sarif'),
};

async function checkOne(input: NamedSource, flags: Flags): Promise<Checked & { isRefused: boolean }> {
  let calls = 0;
  const pause = (): undefined => void (++calls % 200 === 0 && showProgress(`${input.name}: reading the site's files`));
  const fixed = flags.fix ? await fix(input, flags.unsafeFixes, pause) : input.served;
  const served = fixed ?? input.served;
  const onProgress = (message: string): void => showProgress(`Crawling, ${message}`);
  const crawled =
    flags.crawl && isAddress(input.name)
      ? await service.crawl(commandHost, served, { pause: () => undefined, onProgress })
      : undefined;
  const whole = crawled?.served ?? (await input.withSite(served, pause));
  const report = service.check(whole);
  // A copy has its fixes worked out, so a search need not keep every source.
  const published = ['json', 'sarif'].includes(flags.format)
    ? service.publishDiagnostics(whole, report.diagnostics).map((each) => ({ ...each }))
    : undefined;
  const hasByteOrderMark = served.text.startsWith('\uFEFF');
  const hasNoFolder = input.name === '-' && !report.hasRoot;
  const site = crawled?.report ?? (isAddress(input.name) ? 'not-crawled' : hasNoFolder ? 'no-folder' : undefined);
  return { path: input.name, isRefused: !fixed, site, published, hasByteOrderMark, ...report };
}

async function check(names: string[], flags: Flags): Promise<ExitCode> {
  const { site, root, failOn } = flags;
  if (flags.unsafeFixes && !flags.fix) throw new Refusal('--unsafe-fixes needs --fix.');
  if (root !== undefined && kindOf(root) !== 'folder')
    throw new Refusal(`--root takes a folder, and ${root} is not one.`);
  if (flags.crawl && !names.some(isAddress))
    throw new Refusal('--crawl needs the URL of a live site. Local files are checked against their folder without it.');
  const files = new Map<string, Checked & { isRefused: boolean }>();
  const take = async (name: string, load: typeof loadIfRobots): Promise<void> => {
    const input = files.has(name) ? undefined : await load(name, { site, root, failOn });
    if (input) files.set(name, await checkOne(input, flags));
  };
  const notes: string[] = [];
  let allRead = true as boolean;
  const allFound = await forEachSource(names.length > 0 ? names : ['.'], async (name) => {
    if (kindOf(name) !== 'folder') return take(name, loadSource);
    const search = await searchFolder(name);
    const found = search.sources.map((path) => join(name, path));
    const isAllRead = await forEachSource(found, (each) => take(each, loadFound));
    search.failures.forEach(complain);
    allRead &&= isAllRead && search.failures.length === 0;
    if (isAllRead && !found.some((each) => files.has(each))) throw await nothingFoundIn(name, search);
    notes.push(...(await search.appsWithout()));
  });

  const checked = [...files.values()];
  const isWhole = allFound && allRead && checked.every((file) => !crawlOf(file)?.failures.length);
  if (checked.length > 0) await (await reports[flags.format]()).report(checked, { showsNotes: flags.notes, isWhole });
  for (const file of checked) {
    file.notes.forEach(tell);
    crawlOf(file)?.failures.forEach(complain);
  }
  notes.forEach(tell);
  if (!isWhole || checked.some(({ outcome, isRefused }) => isRefused || outcome === 'unanswered')) return 2;
  return checked.some(({ outcome }) => outcome === 'fails') ? 1 : 0;
}

export function define(command: Command): void {
  command
    .description('Find mistakes in robots.txt files, their templates and their generators.')
    .argument('[source...]', 'a file, a folder to search, - for standard input, or a URL (default: this folder)')
    .option('--fix', 'apply the fixes that are proven to change nothing for any crawler')
    .option(
      '--unsafe-fixes',
      'with --fix, also mend the errors and warnings that have one plain meaning, and say what changes',
    )
    .option('--crawl', "for a URL, also read the site's sitemaps, its home page and a few blocked pages")
    .addOption(once('--site <url>', "the site's address"))
    .addOption(once('--root <folder>', 'the folder of the built site'))
    .addOption(once('--fail-on <severity>', 'the least severity that gives exit 1', ['error', 'warning']))
    .option('--notes', 'show information and hints too')
    .addOption(formatOption(...Object.keys(reports)))
    .action(exiting(check));
}
