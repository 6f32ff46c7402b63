import type { Defeat } from '../../matching/dead-rules';
import { exampleDecidedAlike } from '../../matching/examples';
import { uniqueBy } from '../../support/collections';
import { clip, lineLabel, list, quote } from '../../support/wording';
import { contentRange } from '../../syntax/editing/edits';
import type { Group, Rule } from '../../syntax/groups';
import { contentOf } from '../../syntax/line';
import type { Check, CheckContext, DraftFinding, Fix } from '../check';
import { rulesRemoval } from '../removal-fixes';
import { canStandIn, manualRemoval, ruleRemoval } from './rule-removal';

function describe(rule: Rule, defeat: Defeat | undefined): string {
  if (!defeat) return 'This rule matches no URL: crawlers resolve . and .. in a path before they send it.';
  const { rule: winner, pattern } = defeat.by;
  if (winner.allow === rule.allow) {
    const relation =
      pattern === rule.pattern ? 'says the same' : `(${quote(contentOf(winner.line))}) matches the same URLs and wins`;
    return `This rule does nothing: ${lineLabel(winner.line)} ${relation}.`;
  }
  const reason = pattern.length === rule.pattern.length ? 'is as long, and Allow wins a tie' : 'is longer, so it wins';
  const example = clip(exampleDecidedAlike(defeat.witness, defeat.set));
  return `This rule never applies: ${quote(contentOf(winner.line))} on ${lineLabel(winner.line)} matches the same URLs and ${reason}. So ${example} is ${winner.allow ? 'allowed' : 'blocked'}.`;
}

function report(context: CheckContext, rule: Rule, defeats: Defeat[]): DraftFinding {
  const { document } = context;
  const opposed = defeats.filter(({ by }) => by.rule.allow !== rule.allow);
  const defeat = opposed[0] ?? defeats[0];
  const finding: DraftFinding = {
    range: contentRange(rule.line),
    message: () => describe(rule, defeat),
    severity: opposed.length > 0 ? 'warning' : 'hint',
    isFaded: true,
    related: defeat ? [{ line: defeat.by.rule.line, message: 'This rule wins' }] : [],
  };
  if (opposed.length > 0) {
    finding.fixes = (): Fix[] => {
      const winners = uniqueBy(
        opposed.map(({ by }) => by.rule.line),
        ({ number }) => number,
      );
      const what = `${list(winners.map(lineLabel))}: then the URLs that only it ${rule.allow ? 'blocks are allowed' : 'allows are blocked'}`;
      return [rulesRemoval(document, winners, what), manualRemoval(document, rule)];
    };
    return finding;
  }
  const removals = ruleRemoval(context);
  const removal = defeat && (removals.remove(rule.line) ?? removals.removeWithGroup(rule.line));
  return Object.assign(finding, removal ?? { fixes: (): Fix[] => [manualRemoval(document, rule)] });
}

/** Not when the winner is itself a mistake, or a hole may put the two in different groups. */
function isReliable(context: CheckContext, group: Group, rule: Rule, { by }: Defeat): boolean {
  const { line } = by.rule;
  const { document } = context;
  if (!canStandIn(context, line, rule.line)) return false;
  const isInGroup = line.number >= group.start && line.number < group.end;
  return document.unknownLines.length === 0 || (isInGroup && !document.hasUnknownLineBetween(line, rule.line));
}

export const unreachableRule: Check = {
  code: 'unreachable-rule',
  severities: ['hint', 'warning'],
  findsDeadRules: true,
  explanation: `This rule never decides a URL, because another rule matches the same URLs and wins. The longest pattern
wins, counting each \`*\` as a character, and \`Allow\` wins a tie. It is a warning when the winning rule says the
opposite, because then something that you asked for does not happen.`,
  fix: 'Remove the rule, which is safe when the winning rule says the same. Otherwise you can remove either one.',
  example: {
    text: 'User-agent: *\nAllow: /press\nDisallow: /press*\n',
    fixed: 'User-agent: *\nAllow: /press$\nDisallow: /press\n',
  },
  *find(context) {
    const { document, deadRules, budget, isAccountedFor } = context;
    for (const group of document.outline.groups) {
      for (const rule of budget.within(() => deadRules.suspectsIn(group)) ?? []) {
        if (isAccountedFor(rule.line)) continue;
        const defeats = budget.within(() => deadRules.defeatsOf(rule));
        if (defeats?.every((defeat) => isReliable(context, group, rule, defeat))) yield report(context, rule, defeats);
      }
    }
  },
};
