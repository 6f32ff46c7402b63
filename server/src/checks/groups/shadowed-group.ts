import { describeCrawler, listCrawlers } from '../../crawlers/crawler';
import { selectUnnamed } from '../../crawlers/selection';
import { Budget } from '../../matching/budget';
import { isCertain } from '../../matching/certainty';
import { exampleDecidedAlike } from '../../matching/examples';
import { blanketBlock } from '../../matching/openness';
import { RuleSet } from '../../matching/rule-set';
import { differences } from '../../matching/witnesses';
import { first, remembered } from '../../support/collections';
import { clip, count, lineLabel } from '../../support/wording';
import { contentRange, replace, valueRange } from '../../syntax/editing/edits';
import { appendRules } from '../../syntax/editing/group-edits';
import { hasOwnComment } from '../../syntax/editing/line-comments';
import type { AgentLine, Group, Rule } from '../../syntax/groups';
import { hasFaultyRules, searchFollowersOf } from '../agents/agent-lines';
import type { Check, CheckContext, DraftFinding, Fix } from '../check';
import { affectsSearchOrAi, severityOf } from './shadow-severity';
import { lossesOf, type Loss, type Shadow } from './shadows';

/** The Disallows that keep an Allow of their own set from ever applying. Copying one would spread that mistake. */
function disputedRules(set: RuleSet, budget: Budget): Set<Rule> {
  const winners = set
    .entries(budget)
    .filter(({ rule, prefix, isExtra }) => rule.allow && prefix && !isExtra)
    .flatMap(({ glob }) => set.winner(glob, budget)?.rule ?? []);
  return new Set(winners.filter(({ allow }) => !allow));
}

/**
 * The lost blocks, with those of their exceptions that open nothing that the group blocks itself. A rule that has a
 * finding is left out, and so is a block whose exception has one.
 */
function rulesToCopy(
  context: CheckContext,
  { own, replaced }: Shadow,
  budget: Budget,
): { rules: Rule[]; left: number } {
  const disputed = disputedRules(replaced, budget);
  const losses = [...lossesOf({ isAccountedFor: () => false }, own, replaced, budget)].map(({ entry }) => entry.rule);
  const lost = new Set(losses.filter((rule) => !disputed.has(rule) && !context.hasFinding(rule.line)));
  const kept = own.entries(budget).map(({ rule }) => rule);
  const closed = RuleSet.of(own.reading, [...kept, ...lost]);
  const pairs = [...differences(closed, replaced, budget)].flatMap(({ own: block, other: exception }) =>
    block && lost.has(block.rule) && exception?.rule.allow ? { block: block.rule, exception: exception.rule } : [],
  );
  for (const { block, exception } of pairs) if (context.hasFinding(exception.line)) lost.delete(block);
  const exceptions = new Set(pairs.flatMap(({ block, exception }) => (lost.has(block) ? exception : [])));
  const reopened = RuleSet.of(own.reading, [...kept, ...lost, ...exceptions]);
  for (const { other } of differences(own, reopened, budget)) if (other?.rule.allow) exceptions.delete(other.rule);
  const rules = [...lost, ...exceptions].sort((one, other) => one.line.number - other.line.number);
  return { rules, left: new Set(losses).size - lost.size };
}

function copyFix(context: CheckContext, group: Group, shadow: Shadow): Fix[] {
  const budget = Budget.forRequest();
  const { rules = [], left = 0 } = budget.within(() => rulesToCopy(context, shadow, budget)) ?? {};
  if (rules.length === 0) return [];
  const texts = rules.map(({ allow, line }) => `${allow ? 'Allow' : 'Disallow'}: ${line.value}`);
  const who = group.agents.length > 1 ? 'every crawler of this group' : describeCrawler(shadow.crawler);
  const rest = left > 0 ? `; leaves out ${count(left, 'rule')} to mend first` : '';
  const title = `Copy ${count(rules.length, 'rule')} from ${context.catalogue.crawlerNamed(shadow.replacedToken).name}: then ${who} is blocked there too${rest}`;
  const { document } = context;
  const [only, second] = group.rules;
  // Old parsers stop at the first rule that matches, and take an empty Disallow to match everything.
  const isPlaceholder = only && !second && only.line.value === '' && !hasOwnComment(document, only.line);
  const edit = isPlaceholder
    ? replace(contentRange(only.line), texts.join(document.eol))
    : appendRules(document, group, texts);
  return [{ title, edits: [edit] }];
}

function report(context: CheckContext, group: Group, shadow: Shadow): DraftFinding {
  const { agent, crawler, own, replaced, replacedToken, loss } = shadow;
  const { line } = loss.entry.rule;
  return {
    range: valueRange(agent.line),
    message() {
      const example = clip(exampleDecidedAlike(loss.witness, own, replaced));
      const source = context.catalogue.crawlerNamed(replacedToken).name;
      const others = source === '*' ? 'unnamed crawlers' : source;
      const who = listCrawlers([...searchFollowersOf(context, crawler), crawler]);
      return `${who} may fetch ${example}, which ${lineLabel(line)} blocks for ${others}: a named group does not inherit from ${source}.`;
    },
    severity: severityOf(context, shadow),
    related: [{ line, message: 'This rule does not apply to the named group' }],
    fixes: () => copyFix(context, group, shadow),
  };
}

export const shadowedGroup: Check = {
  code: 'shadowed-group',
  severities: ['warning', 'information', 'hint'],
  explanation: `A crawler that has a group of its own ignores the \`*\` group, so it may fetch URLs that you block for
everyone else. The same goes for a fallback group, such as Googlebot's for Googlebot-Image. It is a warning when a
search or AI crawler follows the group, because what it fetches can end up in results or models, and a hint for any other
crawler. The warning drops to information when the group repeats more than half of the other group's Disallows, because
it is then a copy, and what it leaves out may be meant. It is not reported when the other group closes the site, when an Allow names the URL, for crawlers that ignore
\`*\`, or for control tokens such as Google-Extended.`,
  fix: 'Copy the missing rules into the group, with their exceptions. A rule that has a finding of its own is not copied.',
  example: {
    text: 'User-agent: *\nDisallow: /cart/\n\nUser-agent: OAI-SearchBot\nAllow: /\n',
    fixed: 'User-agent: *\nDisallow: /cart/\n\nUser-agent: OAI-SearchBot\nAllow: /\nDisallow: /cart/\n',
  },
  *find(context) {
    const { catalogue, document, model, budget, isAccountedFor } = context;
    const losses = new Map<RuleSet, Map<RuleSet, Loss | undefined>>();
    const reported = new Set<string>();

    const shadowOf = (agent: AgentLine): Shadow | undefined => {
      const crawler = catalogue.crawlerOn(agent);
      if (reported.has(crawler.token) || isAccountedFor(agent.line) || crawler.profile?.purpose === 'ai-control')
        return undefined;
      if (model.selectionFor(crawler).via !== 'named') return undefined;
      const replacedToken = selectUnnamed(document.grouping(crawler.reading), crawler).token;
      if (!replacedToken) return undefined;
      const [own, replaced] = [model.rulesFor(crawler), model.rulesNaming(replacedToken, crawler.reading)];
      const loss = remembered(
        remembered(losses, own, () => new Map<RuleSet, Loss | undefined>()),
        replaced,
        () => {
          if (own === replaced || !isCertain(document, own) || !isCertain(document, replaced)) return undefined;
          return budget.within(() =>
            (blanketBlock(own, budget) ?? blanketBlock(replaced, budget))
              ? undefined
              : first(lossesOf(context, own, replaced, budget)),
          );
        },
      );
      return loss ? { agent, crawler, own, replaced, replacedToken, loss } : undefined;
    };

    for (const group of document.outline.groups) {
      const shadows = group.agents.flatMap((agent) => shadowOf(agent) ?? []);
      const shadow = shadows.find((each) => affectsSearchOrAi(context, each)) ?? shadows[0];
      if (!shadow || hasFaultyRules(context, group)) continue;
      for (const { crawler } of shadows) reported.add(crawler.token);
      yield report(context, group, shadow);
    }
  },
};
