import { listCrawlers, type Crawler } from '../../crawlers/crawler';
import { exampleDecidedAlike } from '../../matching/examples';
import { blanketBlock } from '../../matching/openness';
import { allows, type RuleSet } from '../../matching/rule-set';
import { differences, type Difference } from '../../matching/witnesses';
import { remembered } from '../../support/collections';
import { clip, lineLabel } from '../../support/wording';
import type { Document } from '../../syntax/document';
import { insertAfter, valueRange } from '../../syntax/editing/edits';
import { apparentGroupsOf, lastAgentOf, type ApparentGroup } from '../../syntax/group-parts';
import type { Group } from '../../syntax/groups';
import { isBlank, type Line } from '../../syntax/line';
import { isSearchCrawler, searchFollowersOf } from '../agents/agent-lines';
import type { Check, CheckContext } from '../check';

/** The apparent groups, with a lone `*` as one of its own. The rules were written for the last. */
function groupsAsMeant({ document, isAccountedFor }: CheckContext, group: Group): ApparentGroup[] {
  return apparentGroupsOf(document, group).flatMap((apparent): ApparentGroup[] => {
    const [first, second, ...rest] = apparent.agents;
    // A field with a mistake of its own may have been meant as a rule or an agent.
    const fields = apparent.fields.filter((line) => line.field ?? !isAccountedFor(line));
    const isLoneStar = first.token === '*' && second && hasBlankBetween(document, first.line, second.line);
    return isLoneStar
      ? [
          { agents: [first], fields: [first.line] },
          { agents: [second, ...rest], fields },
        ]
      : [{ ...apparent, fields }];
  });
}

function hasBlankBetween(document: Document, above: Line, below: Line): boolean {
  return document.lines.slice(above.number + 1, below.number).some(isBlank);
}

interface Gain {
  difference: Difference;
  joined: RuleSet;
  apart: RuleSet;
}

/** What the group's rules change for a set, a new block if there is one. */
function gainOf({ document, budget }: CheckContext, joined: RuleSet, group: Group): Gain | undefined {
  const { start } = document.grouping(joined.reading).groupAt(group.start) ?? group;
  const apart = joined.only((entry) => entry.group !== start);
  return budget.within(() => {
    let gain: Gain | undefined;
    for (const difference of differences(apart, joined, budget)) {
      if (!allows(difference.other)) return { difference, joined, apart };
      gain ??= { difference, joined, apart };
    }
    return gain;
  });
}

function describe(crawlers: Crawler[], { difference, joined, apart }: Gain, next: Line): string {
  const example = clip(exampleDecidedAlike(difference.witness, joined, apart));
  const isClosed = difference.other && difference.other === blanketBlock(joined);
  const effect = allows(difference.other)
    ? `may fetch ${example}`
    : isClosed
      ? 'may not crawl the site'
      : `may not fetch ${example}`;
  return `This group has no Allow or Disallow, so crawlers join it to the next one (${lineLabel(next)}) and apply those rules: ${listCrawlers(crawlers)} ${effect}.`;
}

export const mergedGroups: Check = {
  code: 'merged-groups',
  severities: ['warning', 'error'],
  // A branch that is left out can take a group's only rule with it, though the other branches are sound.
  mustHoldIn: 'any branch',
  explanation: `What looks like two groups is one. Only an \`Allow\` or \`Disallow\` line ends a list of \`User-agent\`
lines; a blank line, a \`Crawl-delay\` or a \`Sitemap\` does not. So the first crawler also gets the rules that you
wrote for the next. It is an error when this blocks something for \`*\` or for a search crawler, including one that
falls back to the group, as bingbot does to msnbot. It is not reported when no verdict changes.`,
  fix: 'Close the group with an empty `Disallow:`.',
  example: {
    text: 'User-agent: *\nCrawl-delay: 4\n\nUser-agent: NoisyBot\nDisallow: /\n',
    fixed: 'User-agent: *\nCrawl-delay: 4\nDisallow:\n\nUser-agent: NoisyBot\nDisallow: /\n',
  },
  *find(context) {
    const { catalogue, document, model } = context;
    for (const group of document.outline.groups) {
      const [firstRule] = group.rules;
      if (group.agents.length < 2 || !firstRule) continue;
      const apparentGroups = groupsAsMeant(context, group);
      const intended = new Set(apparentGroups.at(-1)?.agents.map((agent) => catalogue.crawlerOn(agent).token));
      const gains = new Map<RuleSet, Gain | undefined>();
      const rules = group.rules.map(({ line }) => line);

      for (const [at, apparent] of apparentGroups.entries()) {
        const next = apparentGroups[at + 1]?.agents[0].line;
        const lastField = apparent.fields.findLast((line) => line.field?.scope !== 'file');
        if (
          !next ||
          apparent.fields.length === 0 ||
          document.hasUnknownLineBetween(apparent.agents[0].line, firstRule.line)
        )
          continue;
        const affected = apparent.agents.flatMap((agent) => {
          const crawler = catalogue.crawlerOn(agent);
          const set = model.rulesFor(crawler);
          const gain =
            crawler.token && !intended.has(crawler.token) && remembered(gains, set, () => gainOf(context, set, group));
          if (!gain) return [];
          const crawlers = [...searchFollowersOf(context, crawler), crawler];
          const isGrave = !allows(gain.difference.other) && (crawler.token === '*' || crawlers.some(isSearchCrawler));
          return { agent, crawlers, gain, isGrave };
        });
        const worst = affected.find(({ isGrave }) => isGrave) ?? affected[0];
        if (!worst) continue;
        const crawlers = affected.filter(({ gain }) => gain === worst.gain).flatMap((each) => each.crawlers);
        yield {
          range: valueRange(worst.agent.line),
          message: () => describe(crawlers, worst.gain, next),
          severity: worst.isGrave ? 'error' : 'warning',
          related: [
            { line: worst.gain.difference.other?.rule.line ?? next, message: 'This rule applies to both groups' },
          ],
          consequences: [...rules.splice(0), ...apparent.agents.map(({ line }) => line)],
          fixes: () => [
            {
              title: `Close the group with "Disallow:": then the rules below no longer apply to ${listCrawlers(crawlers)}`,
              edits: [insertAfter(document, lastField ?? lastAgentOf(apparent).line, ['Disallow:'])],
            },
          ],
        };
      }
    }
  },
};
