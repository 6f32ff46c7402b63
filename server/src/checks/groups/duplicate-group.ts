import { describeCrawler, type Crawler } from '../../crawlers/crawler';
import { matchesEverything } from '../../matching/glob';
import { blanketBlock } from '../../matching/openness';
import { clip, lineLabel } from '../../support/wording';
import { valueRange } from '../../syntax/editing/edits';
import { appendRules, ownLinesOf, removeGapAbove } from '../../syntax/editing/group-edits';
import { takeLines } from '../../syntax/editing/line-comments';
import { fields } from '../../syntax/fields';
import type { AgentLine, Group } from '../../syntax/groups';
import { commentOf, type Line } from '../../syntax/line';
import { google } from '../../syntax/readings';
import { hasFaultyRules } from '../agents/agent-lines';
import type { Check, CheckContext, Fix } from '../check';

/** Possible only where both groups name exactly the same crawlers. */
function mergeFix(context: CheckContext, earlier: Group, later: Group): Fix[] {
  const { catalogue, document } = context;
  const tokens = (group: Group): string =>
    catalogue
      .crawlersOf(group)
      .map(({ token }) => token)
      .sort()
      .join('\n');
  const isSound = (group: Group): boolean =>
    !hasFaultyRules(context, group) && group.agents.every(({ line }) => line.field);
  if (tokens(earlier) !== tokens(later) || !isSound(earlier) || !isSound(later) || document.hasHoles) return [];
  const lines = ownLinesOf(document, later);
  // A comment in the source's own language is in no rendering, so it could not go along.
  if (lines.some((line) => document.origin.hasSourceComment?.(line))) return [];
  const taken = lines.map((line) => {
    const { texts, edits } = takeLines(document, [line]);
    const isAgent = google.fieldOf(line) === fields.userAgent;
    return { edits, texts: isAgent ? [...texts.slice(0, -1), commentOf(line)].filter(Boolean) : texts };
  });
  const removals = taken.flatMap(({ edits }) => edits);
  const top = document.line(removals[0]?.range.start.line ?? later.start);
  const edits = [
    appendRules(
      document,
      earlier,
      taken.flatMap(({ texts }) => texts),
    ),
    ...removals,
    ...removeGapAbove(document, later, top, removals.length),
  ];
  return [{ title: `Merge into the group on ${lineLabel(earlier.agents[0].line)}, as crawlers do`, edits }];
}

function closesSite(group: Group): boolean {
  return (
    group.rules.length === 1 &&
    group.rules.every(({ allow, pattern }) => !allow && pattern && matchesEverything(pattern))
  );
}

function describe({ model }: CheckContext, crawler: Crawler, earlier: Line, groups: Group[]): string {
  const isUndone = groups.some(closesSite) && !blanketBlock(model.rulesFor(crawler));
  const effect = isUndone
    ? `Crawlers merge them, and an Allow undoes the "Disallow: /" for ${describeCrawler(crawler)}.`
    : 'Crawlers merge them, but some old ones read only the first.';
  return `${clip(crawler.name, 40)} already has a group, on ${lineLabel(earlier)}. ${effect}`;
}

export const duplicateGroup: Check = {
  code: 'duplicate-group',
  severities: ['information'],
  explanation: `The same crawler is named in two groups. Crawlers combine the groups, but some old ones read only the
first, and a person who reads the file can miss the second.`,
  fix: 'Merge the groups, where they name the same agents.',
  example: {
    text: 'User-agent: *\nDisallow: /cart/\n\nUser-agent: *\nDisallow: /drafts/\n',
    fixed: 'User-agent: *\nDisallow: /cart/\nDisallow: /drafts/\n',
  },
  *find(context) {
    const { catalogue, document, isAccountedFor } = context;
    const firsts = new Map<string, { agent: AgentLine; group: Group }>();
    for (const group of document.outline.groups) {
      for (const agent of group.agents) {
        const crawler = catalogue.crawlerOn(agent);
        if (!crawler.token || agent.line.hole === 'value') continue;
        const earlier = firsts.get(crawler.token);
        if (!earlier || document.hasUnknownLineBetween(earlier.agent.line, agent.line))
          firsts.set(crawler.token, { agent, group });
        else if (earlier.group !== group && !isAccountedFor(agent.line)) {
          yield {
            range: valueRange(agent.line),
            message: () => describe(context, crawler, earlier.agent.line, [earlier.group, group]),
            related: [{ line: earlier.agent.line, message: 'Named first here' }],
            fixes: () => mergeFix(context, earlier.group, group),
          };
        }
      }
    }
  },
};
