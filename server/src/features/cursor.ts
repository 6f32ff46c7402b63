import { visitorsOf, type Visitor } from '../crawlers/visitor';
import { entriesOf } from '../matching/entry';
import { examplesOf } from '../matching/examples';
import type { CursorAnswer, Position } from '../protocol';
import { groupBy, uniqueBy } from '../syntax/collections';
import { fields } from '../syntax/fields';
import { isOpaque, valueStartOf } from '../syntax/line';
import { findUrlAt } from '../syntax/url-search';
import { parseRequest } from '../syntax/urls';
import { clip, lineLabel, list, verdictWord } from '../syntax/wording';
import { foreignNote, Judge, type Judgement } from './judge';
import { chosenVisitors, type Subject } from './subject';

/** A URL that the cursor stands for, and whom to test it for. */
export interface Probe {
  url: string;
  visitors: Visitor[];
  /** Set when the URL is an example of a rule. */
  groupLine?: number;
}

const mostVisitors = 100;

function probeOfRule({ model }: Subject, lineNumber: number): Probe | undefined {
  const { outline } = model.document;
  const group = outline.groupAt(lineNumber);
  const visitors = group ? visitorsOf(group).slice(0, mostVisitors) : [];
  if (!group || !visitors[0]) return undefined;
  for (const reading of new Set([visitors[0].reading, outline.reading])) {
    const rule = model.document.grouping(reading).ruleAt(lineNumber);
    const [entry] = rule ? entriesOf(rule, reading) : [];
    const [url] = entry ? examplesOf(entry, model.rulesFor({ ...visitors[0], reading })) : [];
    if (url) return { url, visitors, groupLine: group.start };
  }
  return undefined;
}

export function probeAt(subject: Subject, { line: lineNumber, character }: Position): Probe | undefined {
  const line = subject.model.document.line(lineNumber);
  const isInComment = line.comment >= 0 && character > line.comment;
  const isOnSitemap = line.field === fields.sitemap && character >= valueStartOf(line);
  const url = (isInComment || isOnSitemap) && !line.tag ? findUrlAt(line.text, character) : undefined;
  if (url) return { url, visitors: chosenVisitors(subject) };
  return isOpaque(line) ? undefined : probeOfRule(subject, line.number);
}

function causeOf({ rule, caveats }: Judgement): string {
  return [rule ? lineLabel(rule.line) : 'no rule', ...caveats.map(({ brief }) => brief)].join('; ');
}

/** With `foreignLine`, the position is on that text, in another file. */
export function answerAtCursor(subject: Subject, position: Position, foreignLine?: string): CursorAnswer | undefined {
  const { model, surroundings } = subject;
  const foreignUrl = foreignLine === undefined ? undefined : findUrlAt(foreignLine, position.character);
  const probe =
    foreignLine === undefined
      ? probeAt(subject, position)
      : foreignUrl
        ? { url: foreignUrl, visitors: chosenVisitors(subject) }
        : undefined;
  const request = probe && parseRequest(probe.url);
  if (!probe || !request) return undefined;

  const { url, visitors, groupLine } = probe;
  const judged = visitors.map((visitor) => ({ visitor, ...new Judge(model, visitor).judge(request.path) }));
  const outcomes = [...groupBy(judged, causeOf)];
  const parts = outcomes.slice(0, 3).map(([cause, same]) => {
    const [{ allowed }] = same;
    return `${allowed ? '✓' : '✗'} ${verdictWord(allowed)} for ${list(same.map(({ visitor }) => clip(visitor.name, 30)))} (${cause})`;
  });
  const isForeign = foreignNote(model, surroundings, request) !== undefined;
  const shown = clip(request.origin ? request.path : url, 48);
  const verdicts = parts.join(' · ') + (outcomes.length > parts.length ? ' · …' : '');
  const deciding = judged.flatMap(({ rule, allowed }) => (rule ? { line: rule.line.number, allowed } : []));
  return {
    url,
    title: isForeign ? `Not governed by this file. On this site, ${shown}: ${verdicts}` : `${shown}: ${verdicts}`,
    groupLine,
    deciding: isForeign ? [] : uniqueBy(deciding, ({ line }) => line),
  };
}
