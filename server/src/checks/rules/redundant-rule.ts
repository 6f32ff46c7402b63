import { isCertain } from '../../matching/certainty';
import type { Defeat } from '../../matching/dead-rules';
import type { Entry } from '../../matching/entry';
import { exampleDecidedAlike } from '../../matching/examples';
import { matchesEverything } from '../../matching/glob';
import { first } from '../../support/collections';
import { clip, lineLabel, quote } from '../../support/wording';
import { contentRange } from '../../syntax/editing/edits';
import type { Rule } from '../../syntax/groups';
import { contentOf } from '../../syntax/line';
import { readings } from '../../syntax/readings';
import type { Check, CheckContext, DraftFinding } from '../check';
import { canStandIn, manualRemoval, ruleRemoval } from './rule-removal';

function describe(rule: Rule, cover: Entry | undefined): string {
  if (!cover) return 'This rule changes nothing: it overrides no Disallow, and URLs are allowed by default.';
  const { line } = cover.rule;
  return `This rule changes nothing: ${quote(contentOf(line))} on ${lineLabel(line)} already ${rule.allow ? 'allows' : 'blocks'} these URLs.`;
}

/** A Disallow that an Allow may have been written against. A rule on queries is no rival of one on paths. */
function rivalOf({ deadRules }: CheckContext, rule: Rule): Defeat | undefined {
  const isAboutQuery = ({ pattern }: Pick<Rule, 'pattern'>): boolean => /[?&=]/.test(pattern);
  if (!rule.allow) return undefined;
  return first(deadRules.partialDefeatsOf(rule, (rival) => isAboutQuery(rule) || !isAboutQuery(rival)));
}

/** The rule shows an intent that does not take effect, so only its author may remove it. */
function reportDefeated({ document }: CheckContext, rule: Rule, { by, witness, set }: Defeat): DraftFinding {
  const { line } = by.rule;
  return {
    range: contentRange(rule.line),
    message() {
      const example = clip(exampleDecidedAlike(witness, set));
      return `This rule changes nothing. ${example} stays blocked, because ${quote(contentOf(line))} on ${lineLabel(line)} is longer, and the URLs that are allowed would be allowed without it.`;
    },
    related: [{ line, message: 'This rule wins' }],
    isFaded: true,
    fixes: () => [manualRemoval(document, rule)],
  };
}

export const redundantRule: Check = {
  code: 'redundant-rule',
  severities: ['hint'],
  findsDeadRules: true,
  explanation: `Every URL would get the same verdict without this rule, usually because a broader rule already covers
it. A group's only rule, \`Allow: /\` and an empty \`Disallow:\` are not reported.`,
  fix: `Remove the rule. That is safe, but Fix All leaves a rule that has a comment, and an \`Allow\` that loses to a
\`Disallow\`, since that may show a mistake.`,
  example: {
    text: 'User-agent: *\nDisallow: /admin/\nDisallow: /admin/users/\n',
    fixed: 'User-agent: *\nDisallow: /admin/\n',
  },
  *find(context) {
    const { document, model, budget, deadRules, isAccountedFor } = context;
    const removals = ruleRemoval(context);
    for (const group of document.outline.groups) {
      const { rules, start } = group;
      if (rules.length < 2) continue;
      if (
        document.hasHoles &&
        !readings.every((reading) => model.setsAt(start, reading).every((set) => isCertain(document, set)))
      )
        continue;
      for (const rule of budget.within(() => deadRules.suspectsIn(group)) ?? []) {
        if (isAccountedFor(rule.line) || (rule.allow && matchesEverything(rule.pattern))) continue;
        // With the earlier removals in mind, or two rules could each vouch for the other.
        const covers = budget.within(() =>
          deadRules.defeatsOf(rule) ? undefined : deadRules.coversOf(rule, removals.removed),
        );
        if (!covers?.every((cover) => canStandIn(context, cover.rule.line, rule.line))) continue;
        const rival = budget.within(() => rivalOf(context, rule));
        if (rival) yield reportDefeated(context, rule, rival);
        if (rival || budget.ranOut) continue;
        const removal = removals.remove(rule.line);
        if (!removal) continue;
        const [cover] = covers;
        yield {
          range: contentRange(rule.line),
          message: describe(rule, cover),
          related: cover ? [{ line: cover.rule.line, message: 'This rule covers it' }] : [],
          isFaded: true,
          ...removal,
        };
      }
    }
  },
};
