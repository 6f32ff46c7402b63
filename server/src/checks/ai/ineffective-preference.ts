import { listCrawlers, type Crawler } from '../../crawlers/crawler';
import { isAi } from '../../crawlers/profile';
import { wellKnown } from '../../crawlers/well-known';
import { policyPurposes } from '../../planning/policies/purposes';
import { addPreference, reversed, stancesOf, valueOn } from '../../planning/policies/preference-lines';
import { oncePer, uniqueBy } from '../../support/collections';
import { contentRange, replaceValue } from '../../syntax/editing/edits';
import { takeLines } from '../../syntax/editing/line-comments';
import { linesOf } from '../../syntax/group-parts';
import type { Group } from '../../syntax/groups';
import { contentOf, hasHole, type Line } from '../../syntax/line';
import { preferenceFields, preferenceKeys, readPreferences } from '../../syntax/preferences';
import type { Check, CheckContext, DraftFinding } from '../check';
import { isNamed, isShutOut } from './standing';

type UnplacedFinding = Omit<DraftFinding, 'range'> | undefined;

/** A file with more such lines than this is generated, and its first ones tell the story. */
const mostLines = 100;

/** What the line states, under the names that both fields have for it. */
const topicsOn = oncePer((line: Line): { names: (string | undefined)[]; isNo: boolean }[] =>
  readPreferences(line.field, line.value).pairs.flatMap(({ key, value }) => {
    const known = preferenceKeys(line.field).find((each) => each.key === key && each.values.includes(value));
    return known ? { names: [key, known.counterpart], isNo: value.startsWith('n') } : [];
  }),
);

function preferenceLinesIn({ document }: CheckContext, groups: readonly Group[]): Line[] {
  return groups.flatMap((group) =>
    linesOf(document, group).filter(({ field }) => field && preferenceFields.includes(field)),
  );
}

/** Whether the crawler's groups say nothing on one of these topics. */
function misses(context: CheckContext, crawler: Crawler, topics: ReturnType<typeof topicsOn>): boolean {
  const lines = preferenceLinesIn(context, context.model.rulesFor(crawler).groups);
  const stated = new Set(lines.flatMap(topicsOn).flatMap(({ names }) => names));
  return !lines.some(hasHole) && topics.some(({ names }) => !stated.has(names[0]));
}

function outOfReach(context: CheckContext, line: Line, group: Group | undefined): UnplacedFinding {
  const { model, catalogue } = context;
  const everyone = catalogue.crawlerNamed('*');
  const readers = group ? catalogue.crawlersOf(group) : [];
  if (!readers.every((crawler) => isShutOut(model, crawler)) || isShutOut(model, everyone)) return undefined;
  if (!misses(context, everyone, topicsOn(line))) return undefined;
  return {
    message: group
      ? `This line belongs to the group for ${listCrawlers(readers)}, which is shut out, so no crawler that fetches pages is told of it.`
      : 'This line stands before the first User-agent, so it belongs to no group and crawlers may skip it.',
    fixes: () => {
      const { texts, edits } = group ? { texts: [contentOf(line)], edits: [] } : takeLines(model.document, [line]);
      const title = `${group ? 'Copy' : 'Move'} it to the group for *: then it speaks to every unnamed crawler`;
      return [{ title, edits: [...edits, addPreference(model, everyone, texts)] }];
    },
  };
}

function contradicted({ model, catalogue }: CheckContext, line: Line): UnplacedFinding {
  if (readPreferences(line.field, line.value).path.length > 1) return undefined;
  for (const purpose of policyPurposes) {
    const [stance] = line.field ? stancesOf({ block: [purpose], allow: [] }, line.field) : [];
    const crawlers = (wellKnown[purpose] ?? []).map((name) => catalogue.crawlerNamed(name));
    const closed = crawlers.filter((crawler) => isShutOut(model, crawler));
    // One or two may be shut out for their manners.
    if (!stance || valueOn(line, stance) !== stance.opposite || closed.length * 2 <= crawlers.length) continue;
    return {
      message: `${stance.key}=${stance.opposite} invites a use that the rules refuse: ${listCrawlers(closed)} may not crawl the site.`,
      fixes: () => [
        { title: `Change it to ${stance.key}=${stance.value}`, edits: [replaceValue(line, reversed(line, [stance]))] },
      ],
    };
  }
  return undefined;
}

/** Only a refusal matters here: a crawler that is told nothing may do as it likes. */
function notInherited(context: CheckContext, line: Line, openAiCrawlers: readonly Crawler[]): UnplacedFinding {
  const { model } = context;
  const refusals = topicsOn(line).filter(({ isNo }) => isNo);
  const untold = refusals.length > 0 ? openAiCrawlers.filter((crawler) => misses(context, crawler, refusals)) : [];
  if (untold.length === 0) return undefined;
  return {
    message: `This line does not reach ${listCrawlers(untold)}: a crawler with a group of its own does not inherit from *.`,
    fixes: () => [
      {
        title: `Copy it to the group of ${listCrawlers(untold)}`,
        edits: uniqueBy(untold, (crawler) => model.rulesFor(crawler).groups[0]?.start).map((crawler) =>
          addPreference(model, crawler, [contentOf(line)]),
        ),
      },
    ],
  };
}

export const ineffectivePreference: Check = {
  code: 'ineffective-preference',
  severities: ['information'],
  explanation: `A Content-Signal or Content-Usage line does not reach the crawlers that it is meant for, or the rules say
the opposite. Such a line speaks only to the crawlers of its group. So it is lost before the first group, in a group
that is shut out, and on an AI crawler that has a group of its own.`,
  fix: 'Move or copy the line to where it is read, or change its value to agree with the rules.',
  example: {
    text: 'Content-Signal: ai-train=no\n\nUser-agent: *\nDisallow: /cart/\n',
    fixed: 'User-agent: *\nContent-Signal: ai-train=no\nDisallow: /cart/\n',
  },
  *find(context) {
    const { model, document, catalogue } = context;
    const lines = preferenceFields.flatMap((field) => document.linesWith(field).slice(0, mostLines));
    if (lines.length === 0 || document.unknownLines.length > 0) return;
    const openAiCrawlers = catalogue.crawlers.filter(
      (crawler) =>
        crawler.profile &&
        isAi(crawler.profile) &&
        crawler.profile.purpose !== 'ai-control' &&
        isNamed(model, crawler) &&
        !isShutOut(model, crawler),
    );
    for (const line of lines.filter((each) => !hasHole(each) && topicsOn(each).length > 0)) {
      const group = document.outline.groupAt(line.number);
      const isForEveryone = group?.agents.some(({ token }) => token === '*');
      const finding = isForEveryone
        ? (contradicted(context, line) ?? notInherited(context, line, openAiCrawlers))
        : outOfReach(context, line, group);
      if (finding) yield { ...finding, range: contentRange(line) };
    }
  },
};
