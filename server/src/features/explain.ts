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
import { isExempt, lineOf, type Verdict } from '../matching/verdict';
import type { Explanation } from '../protocol';
import { uniqueBy } from '../syntax/collections';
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

export function explain(model: Model, visitor: Visitor, path: string): Explanation {
  const judge = new Judge(model, visitor);
  const { set } = judge;
  const judgement = judge.judge(path);
  const spelled = set.reading.spellPath(path);
  const losers = uniqueBy(set.matching(spelled), ({ rule }) => rule).filter(({ rule }) => rule !== judgement.rule);
  const lines = set.groups.map(({ agents }) => lineLabel(agents[0].line));
  const follows =
    visitor.token === '*'
      ? lines.length > 0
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
      `${who} ${follows}${lines.length > 0 ? ` (${list(lines)})` : ''}.`,
      ...(isExtra ? ['Google takes an Allow of an index page to allow its folder too.'] : []),
      ...(losers.length > 0
        ? [
            `Also matched, but lost: ${list(losers.map(({ rule }) => `${clip(contentOf(rule.line), 60)} (${lineLabel(rule.line)})`))}.`,
          ]
        : []),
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
    explanations: visitors.map((visitor) => explain(model, visitor, request.path)),
    error: foreignNote(model, surroundings, request),
  };
}
