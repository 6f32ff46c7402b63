import { brandNamed } from '../../crawlers/brands';
import { rfc9309 } from '../../syntax/readings';
import { attempt, Refusal } from '../../support/refusal';
import { otherSiteNote } from '../../site/site-facts';
import { parseAgents, parseCrawlers, purposeNamed } from '../../crawlers/typed-names';
import type { Catalogue } from '../../crawlers/catalogue';
import { describeCrawler, type Crawler } from '../../crawlers/crawler';
import { isProminent } from '../../crawlers/profile';
import { describeSelection } from '../../crawlers/selection';
import type { Model } from '../../matching/model';
import type { RuleSet } from '../../matching/rule-set';
import { isExempt, lineOf } from '../../matching/verdict';
import type { Explanation } from '../../protocol/verdicts';
import { remembered, uniqueBy } from '../../support/collections';
import { notUrlMessage, parseRequest } from '../../support/urls';
import { capitalise, clip, lineLabel, list } from '../../support/wording';
import type { Rule } from '../../syntax/groups';
import { contentOf } from '../../syntax/line';
import { chosenCrawlers, type RobotsFile } from '../robots-file';
import { Judge, type Judgement } from './judge';

function describeRule({ line }: Rule): string {
  return `${lineLabel(line)}, ${clip(contentOf(line), 60)}`;
}

function reasonFor(judgement: Judgement): string {
  if (judgement.allowed === null) return judgement.cause;
  const { rule } = judgement;
  if (!rule) return 'no rule matches';
  return lineOf(rule) === null ? "the site's answer for /robots.txt" : describeRule(rule);
}

/** The parts of an explanation that hold for every visitor with the same set. */
interface SetDescription {
  lines: string;
  losers: string;
}

function describeSet(set: RuleSet, spelled: string, winner: Rule | undefined): SetDescription {
  const losers = uniqueBy(set.matching(spelled), ({ rule }) => rule).filter(({ rule }) => rule !== winner);
  return {
    lines: list(set.groups.map(({ agents }) => lineLabel(agents[0].line))),
    losers: list(losers.map(({ rule }) => `${clip(contentOf(rule.line), 60)} (${lineLabel(rule.line)})`)),
  };
}

export function explainEach(model: Model, crawlers: readonly Crawler[], path: string): Explanation[] {
  const described = new Map<RuleSet, SetDescription>();
  return crawlers.map((crawler) => explain(model, crawler, path, described));
}

function explain(model: Model, crawler: Crawler, path: string, described: Map<RuleSet, SetDescription>): Explanation {
  const judge = new Judge(model, crawler);
  const { set } = judge;
  const judgement = judge.judge(path);
  const spelled = set.reading.spellPath(path);
  const { lines, losers } = remembered(described, set, () => describeSet(set, spelled, judgement.rule));
  const follows =
    crawler.token === '*'
      ? lines
        ? 'follows *'
        : 'has no group'
      : describeSelection(model.selectionFor(crawler), crawler);
  const who = crawler.token === '*' ? capitalise(describeCrawler(crawler)) : describeCrawler(crawler);
  const isExtra = judgement.rule && set.winner(spelled)?.isExtra;
  return {
    agent: crawler.name,
    allowed: judgement.allowed,
    line: lineOf(judgement.rule) ?? set.groups[0]?.agents[0].line.sourceLine ?? null,
    reason: judgement.allowed && isExempt(set, spelled) ? 'RFC 9309 always allows /robots.txt' : reasonFor(judgement),
    details: [
      `${who} ${follows}${lines && ` (${lines})`}.`,
      ...(isExtra ? ['Google takes an Allow of an index page to allow its folder too.'] : []),
      ...(losers ? [`Also matched, but lost: ${losers}.`] : []),
    ],
    notes: judgement.caveats.map(({ note }) => note),
  };
}

const mostNamed = 500;

export interface UrlQuestion {
  url: string;
  agents?: string[];
  groupLine?: number;
  first?: string[];
}

function crawlersToExplain(file: RobotsFile, { groupLine, first = [] }: UrlQuestion): Crawler[] {
  const { catalogue, document } = file.model;
  const group = groupLine === undefined ? undefined : document.outline.groupAt(groupLine);
  const catalogued = catalogue.crawlers;
  const crawlers = [
    ...first.map((name) => catalogue.crawlerNamed(name)),
    ...(group ? catalogue.crawlersOf(group).slice(0, mostNamed) : []),
    ...chosenCrawlers(file),
    ...catalogue.crawlersIn(document).slice(0, mostNamed),
    ...catalogued.filter(({ profile }) => profile && isProminent(profile)),
    ...catalogued,
  ];
  return uniqueBy(crawlers, ({ token }) => token);
}

/** The crawlers whose token holds `name`, an exact match first; else those that it stands for. */
function narrow(catalogue: Catalogue, crawlers: Crawler[], name: string): Crawler[] {
  if (purposeNamed(catalogue, name) ?? brandNamed(catalogue, name)) return parseCrawlers(catalogue, name);
  const typed = rfc9309.tokenOf(name);
  const found = crawlers.filter(({ token }) => token.includes(typed));
  return found.length > 0
    ? found.sort((one, other) => Number(other.token === typed) - Number(one.token === typed))
    : parseCrawlers(catalogue, name);
}

/** `groupLine` is the rendering's. */
export function explainUrl(
  file: RobotsFile,
  question: UrlQuestion,
): { url: string; explanations: Explanation[]; error?: string } {
  const { model, siteFacts } = file;
  const [, name, url = question.url] =
    /^(?!https?:)([\w.*-][\w.*/ -]{0,60}?) ((?:\/|https?:).*)$/.exec(question.url.trim()) ?? [];
  const request = parseRequest(url);
  if (!request) return { url, explanations: [], error: notUrlMessage(url) };
  const otherSite = otherSiteNote(model.document, siteFacts, request.origin);
  if (otherSite?.withholdsVerdict) return { url, explanations: [], error: otherSite.note };
  const crawlers = attempt(() => {
    const all = question.agents ? parseAgents(model.catalogue, question.agents) : crawlersToExplain(file, question);
    return name ? narrow(model.catalogue, all, name.trim()) : all;
  });
  if (crawlers instanceof Refusal) return { url, explanations: [], error: crawlers.message };
  return { url, explanations: explainEach(model, crawlers, request.path), error: otherSite?.note };
}
