import { listCrawlers } from '../../crawlers/crawler';
import type { Defeat } from '../../matching/dead-rules';
import { exampleDecidedAlike } from '../../matching/examples';
import { uniqueBy } from '../../support/collections';
import { clip, lineLabel, list } from '../../support/wording';
import { valueRange } from '../../syntax/editing/edits';
import { hasOnlyRules } from '../../syntax/editing/group-edits';
import type { Group } from '../../syntax/groups';
import type { Check, CheckContext } from '../check';
import { groupRemoval, rulesRemoval } from '../removal-fixes';

/** The defeats by opposite rules, if other groups defeat every rule of this one. */
function overridersOf({ deadRules, budget, isAccountedFor }: CheckContext, group: Group): Defeat[] {
  const overriders: Defeat[] = [];
  for (const rule of group.rules) {
    if (!rule.pattern) continue;
    const defeats = isAccountedFor(rule.line) ? undefined : budget.within(() => deadRules.defeatsOf(rule));
    const isElsewhere = ({
      by: {
        rule: { line },
      },
    }: Defeat): boolean => (line.number < group.start || line.number >= group.end) && !isAccountedFor(line);
    if (!defeats?.every(isElsewhere)) return [];
    for (const defeat of defeats) if (defeat.by.rule.allow !== rule.allow) overriders.push(defeat);
  }
  return overriders;
}

export const overriddenGroup: Check = {
  code: 'overridden-group',
  severities: ['warning'],
  explanation: `This group has no effect, because another group for the same crawlers overrules each of its rules.
Crawlers combine all the groups that name them. The order does not matter: the longest pattern wins, and \`Allow\` wins
a tie.`,
  fix: 'Remove the group, or the rules that defeat it.',
  example: {
    text: 'User-agent: GPTBot\nDisallow: /\n\nUser-agent: GPTBot\nAllow: /\n',
    fixed: 'User-agent: GPTBot\nDisallow: /\n',
  },
  *find(context) {
    const { catalogue, document } = context;
    if (document.unknownLines.length > 0) return;
    const { outline } = document;
    for (const group of outline.groups) {
      if (!group.agents.every(({ token }) => outline.groupsNaming(token).length > 1)) continue;
      const overriders = group.rules.some(({ line }) => line.hole === 'value') ? [] : overridersOf(context, group);
      const [defeat] = overriders;
      if (!defeat) continue;
      const winners = uniqueBy(
        overriders.map(({ by }) => by.rule.line),
        ({ number }) => number,
      );
      const who = listCrawlers(catalogue.crawlersOf(group));
      const rules = group.rules.map(({ line }) => line);
      const effect = (): string =>
        `${defeat.by.rule.allow ? 'may' : 'may not'} fetch ${clip(exampleDecidedAlike(defeat.witness, defeat.set))}`;
      const rivals = winners.flatMap(({ number }) => outline.groupAt(number)?.agents ?? []);
      yield {
        range: valueRange(group.agents[0].line),
        message: () =>
          `This group has no effect: crawlers merge it with another, where ${lineLabel(defeat.by.rule.line)} wins. So ${who} ${effect()}.`,
        related: winners.slice(0, 5).map((line) => ({ line, message: 'This rule wins' })),
        consequences: rules.concat(group.agents.concat(rivals.slice(0, 500)).map(({ line }) => line)),
        fixes: () => [
          rulesRemoval(document, winners, `${list(winners.map(lineLabel))}: then this group's rules apply`),
          hasOnlyRules(document, group)
            ? groupRemoval(document, group, ', which has no effect')
            : rulesRemoval(document, rules, "this group's rules, which have no effect"),
        ],
      };
    }
  },
};
