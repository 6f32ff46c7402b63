import type { Model } from '../../matching/model';
import type { Position, Range } from '../../protocol/text';
import { parseWebUrl } from '../../support/urls';
import { clip, count, list } from '../../support/wording';
import type { Document } from '../../syntax/document';
import { contentRange, rangeOn, valueRange } from '../../syntax/editing/edits';
import { fields } from '../../syntax/fields';
import { lastLineOf } from '../../syntax/group-parts';
import { commentOf, contentOf, isComment, valueStartOf, type Line } from '../../syntax/line';
import { findUrls } from './url-search';

/** The shape of a file, for moving around in it. */

export interface OutlineItem {
  name: string;
  kind: 'group' | 'rule' | 'sitemap';
  detail?: string;
  range: Range;
  selectionRange: Range;
  children: OutlineItem[];
}

/** Past this the outline lists groups alone. */
const mostOutlinedLines = 2_000;

function leaf(line: Line, kind: OutlineItem['kind']): OutlineItem {
  return {
    name: clip(contentOf(line)),
    kind,
    range: contentRange(line),
    selectionRange: contentRange(line),
    children: [],
  };
}

export function outlineOf(document: Document): OutlineItem[] {
  const groups = document.outline.groups.map((group): OutlineItem => {
    const { line } = group.agents[0];
    const last = lastLineOf(document, group);
    return {
      name: list(group.agents.map((agent) => clip(agent.line.value, 40) || '(no agent)')),
      kind: 'group',
      detail: count(group.rules.length, 'rule'),
      range: { start: contentRange(line).start, end: { line: last.number, character: last.text.length } },
      selectionRange: valueRange(line),
      children: document.lines.length > mostOutlinedLines ? [] : group.rules.map((rule) => leaf(rule.line, 'rule')),
    };
  });
  return groups.concat(document.linesWith(fields.sitemap).map((line) => leaf(line, 'sitemap')));
}

export function foldsOf(document: Document): { startLine: number; endLine: number; kind?: 'comment' }[] {
  const groups = document.outline.groups.map((group) => ({
    startLine: group.start,
    endLine: lastLineOf(document, group).number,
  }));
  const comments: { startLine: number; endLine: number; kind: 'comment' }[] = [];
  for (const { number } of document.unusualLines.filter(isComment)) {
    const open = comments.at(-1);
    if (open?.endLine === number - 1) open.endLine = number;
    else comments.push({ startLine: number, endLine: number, kind: 'comment' });
  }
  return [...groups, ...comments].filter(({ startLine, endLine }) => endLine > startLine);
}

/** Every line that names the agent under the cursor. */
export function mentionsAt({ catalogue, document: { outline } }: Model, { line }: Position): Range[] {
  const agent = outline.agentAt(line);
  if (!agent?.token) return [];
  const { token } = catalogue.crawlerOn(agent);
  const mentions = outline
    .groupsNaming(agent.token)
    .flatMap(({ agents }) => agents.filter((each) => catalogue.crawlerOn(each).token === token));
  return mentions.map((mention) => valueRange(mention.line));
}

export function linksOf(document: Document): { range: Range; target: string }[] {
  return document.unusualLines.flatMap((line) => {
    if (line.hole || !line.text.includes('://')) return [];
    const inValue =
      line.field?.scope === 'file' && !/\s/.test(line.value)
        ? [{ url: line.value, start: valueStartOf(line), end: line.end }]
        : [];
    const inComment = findUrls(commentOf(line)).map(({ url, start, end }) => ({
      url,
      start: line.comment + start,
      end: line.comment + end,
    }));
    return [...inValue, ...inComment].flatMap(({ url, start, end }) => {
      const target = parseWebUrl(url)?.href;
      return target ? { range: rangeOn(line, start, end), target } : [];
    });
  });
}
