import { listVisitors, visitorOn, type Visitor } from '../../crawlers/visitor';
import type { Model } from '../../matching/model';
import type { Agent, Group } from '../../syntax/groups';
import { lineLabel, list } from '../../syntax/wording';
import { coverageOf } from '../coverage';
import { crawlerCard } from '../crawler-card';
import { bullets, paragraphs, type Markup } from '../markup';

function introduce({ crawler, name, token }: Visitor, markup: Markup): string {
  if (crawler) return crawlerCard(crawler, markup);
  if (token === '*') return `${markup.code('*')} · every crawler that no group names`;
  return `${markup.code(name)} is not in the catalogue. A crawler follows this group if that is its whole token, in any letter case.`;
}

export function agentHover(model: Model, group: Group, agent: Agent, markup: Markup): string {
  const visitor = visitorOn(agent);
  const { named, fallingBack, exempt } = coverageOf(model.document, group);
  const row = (label: string, visitors: Visitor[]): string[] =>
    visitors.length > 0 ? [markup.text(`${label}: ${listVisitors(visitors, 8)}`)] : [];
  const covered = [
    ...(exempt ? ['Every crawler not listed below'] : []),
    ...row('By name', named),
    ...row('By fallback, having no group of their own', fallingBack),
  ];
  const uncovered = exempt && [
    ...row('They have their own group', exempt.withOwnGroup),
    ...row('They fall back to a named group', exempt.withFallback),
    ...row('They ignore * and must be named', exempt.ignoringWildcard),
  ];
  const merged = model.rulesFor(visitor).groups.filter(({ start }) => start < group.start || start >= group.end);
  const isNamed = visitor.token === '*' || model.selectionFor(visitor).via === 'named';
  return paragraphs(
    visitor.token && introduce(visitor, markup),
    covered.length > 0 && `${markup.bold('This group covers')}\n${bullets(covered)}`,
    uncovered && uncovered.length > 0 && `${markup.bold('It does not cover')}\n${bullets(uncovered)}`,
    !isNamed && 'Only Google reads this line, so other crawlers are not named by it.',
    isNamed &&
      merged.length > 0 &&
      `Crawlers merge this group with ${list(merged.map(({ agents }) => lineLabel(agents[0].line)))}.`,
  );
}
