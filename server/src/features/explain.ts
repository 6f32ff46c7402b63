import { isProminent } from '../crawlers/catalogue';
import {
  cataloguedVisitors,
  describeSelection,
  subject as nameOf,
  visitorNamed,
  visitorsIn,
  visitorsOf,
  type Visitor,
} from '../crawlers/visitor';
import type { Model } from '../matching/model';
import type { RuleSet } from '../matching/rule-set';
import { isExempt, lineOf, type Verdict } from '../matching/verdict';
import type { Explanation } from '../protocol';
import { remembered, uniqueBy } from '../syntax/collections';
import type { Rule } from '../syntax/groups';
import { contentOf } from '../syntax/line';
import { notUrlMessage, parseRequest } from '../syntax/urls';
import { capitalise, clip, lineLabel, list } from '../syntax/wording';
import { foreignNote, Judge } from './judge';
import { chosenVisitors, visitorsAskedFor, type Subject } from './subject';

function describeRule({ line }: Rule): string {
  return `${lineLabel(line)}, ${clip(contentOf(line), 60)}`;
}

function reasonFor({ rule }: Verdict): string {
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

export function explainEach(model: Model, visitors: readonly Visitor[], path: string): Explanation[] {
  const described = new Map<RuleSet, SetDescription>();
  return visitors.map((visitor) => explain(model, visitor, path, described));
}

function explain(model: Model, visitor: Visitor, path: string, described: Map<RuleSet, SetDescription>): Explanation {
  const judge = new Judge(model, visitor);
  const { set } = judge;
  const judgement = judge.judge(path);
  const spelled = set.reading.spellPath(path);
  const { lines, losers } = remembered(described, set, () => describeSet(set, spelled, judgement.rule));
  const follows =
    visitor.token === '*'
      ? lines
        ? 'follows *'
        : 'has no group'
      : describeSelection(model.selectionFor(visitor), visitor);
  const who = visitor.token === '*' ? capitalise(nameOf(visitor)) : nameOf(visitor);
  const isExtra = judgement.rule && set.winner(spelled)?.isExtra;
  return {
    agent: visitor.name,
    allowed: judgement.allowed,
    line: lineOf(judgement.rule) ?? set.groups[0]?.start ?? null,
    reason: isExempt(set, spelled) ? 'RFC 9309 always allows /robots.txt' : reasonFor(judgement),
    details: [
      `${who} ${follows}${lines && ` (${lines})`}.`,
      ...(isExtra ? ['Google takes an Allow of an index page to allow its folder too.'] : []),
      ...(losers ? [`Also matched, but lost: ${losers}.`] : []),
      ...judgement.caveats.map(({ note }) => note),
    ],
  };
}

const mostNamed = 500;

function everyCrawler(subject: Subject, groupLine: number | undefined): Visitor[] {
  const { document } = subject.model;
  const group = groupLine === undefined ? undefined : document.outline.groupAt(groupLine);
  const catalogued = cataloguedVisitors();
  const visitors = [
    ...(group ? visitorsOf(group).slice(0, mostNamed) : []),
    ...chosenVisitors(subject),
    ...visitorsIn(document).slice(0, mostNamed),
    ...catalogued.filter(({ crawler }) => crawler && isProminent(crawler)),
    ...catalogued,
  ];
  return uniqueBy(visitors, ({ token }) => token);
}

/** The crawlers whose token holds `name`, an exact match first; if none does, a crawler of that name. */
function narrow(visitors: Visitor[], name: string): Visitor[] {
  const typed = name.toLowerCase();
  const found = visitors.filter(({ token }) => token.includes(typed));
  return found.length > 0
    ? found.sort((one, other) => Number(other.token === typed) - Number(one.token === typed))
    : [visitorNamed(name)];
}

export function explainUrl(
  subject: Subject,
  { url, agents, groupLine }: { url: string; agents?: string[]; groupLine?: number },
): { explanations: Explanation[]; error?: string } {
  const { model, surroundings } = subject;
  const [, name, rest = url] = /^([\w.* -]{1,60}) ((?:\/|https?:).*)$/.exec(url.trim()) ?? [];
  const request = parseRequest(rest);
  if (!request) return { explanations: [], error: notUrlMessage(url) };
  const all = agents ? visitorsAskedFor(subject, agents).visitors : everyCrawler(subject, groupLine);
  const visitors = name ? narrow(all, name.trim()) : all;
  return {
    explanations: explainEach(model, visitors, request.path),
    error: foreignNote(model, surroundings, request),
  };
}
