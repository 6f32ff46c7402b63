import { isCertain } from '../../matching/certainty';
import { exampleDecidedAlike } from '../../matching/examples';
import { globOf, matchesEverything } from '../../matching/glob';
import { allows, type RuleSet } from '../../matching/rule-set';
import { uniqueBy } from '../../support/collections';
import { clip, count, quote } from '../../support/wording';
import { insertAfter, valueRange } from '../../syntax/editing/edits';
import type { Group, Rule } from '../../syntax/groups';
import { google } from '../../syntax/readings';
import type { Check, CheckContext } from '../check';

/**
 * A parameter straight after the question mark: `/*?color=` or `/products?sort=`. With a value after a fixed path, as in
 * `/index.php?route=cart`, it is the address of a page.
 */
const firstParameter = /^(?=[^?]*\*\?|[^=]*=\*?$)([^?&]+)\?([\w.%[\]-]+=[^?&]*)$/;

interface Gap {
  rule: Rule;
  set: RuleSet;
  /** The requests that have another parameter first. */
  witness: string;
}

function gapIn({ budget }: CheckContext, rule: Rule, set: RuleSet): Gap | undefined {
  const [, pages, parameter] = firstParameter.exec(rule.pattern) ?? [];
  if (!pages || !parameter) return undefined;
  const witnessOf = (query: string): string => globOf(`${pages.startsWith('/') ? '' : '/'}${pages}?${query}`);
  const witness = witnessOf(`*=*&${parameter}`);
  const winner = set.winner(witness, budget);
  // An Allow that names a query shows that the author has thought about the other orders.
  const isOpen = !winner || (allows(winner) && (matchesEverything(winner.pattern) || !/[?&=]/.test(winner.pattern)));
  return isOpen && !allows(set.winner(witnessOf(parameter), budget)) ? { rule, set, witness } : undefined;
}

function gapsIn(context: CheckContext, group: Group): Gap[] {
  const { document, model, isAccountedFor } = context;
  const rules = group.rules.filter(
    ({ allow, pattern, line }) => !allow && pattern.includes('?') && !isAccountedFor(line),
  );
  const [set] = rules.length > 0 ? model.setsAt(group.start, google) : [];
  if (!set || !isCertain(document, set)) return [];
  return uniqueBy(rules, ({ pattern }) => pattern).flatMap((rule) => gapIn(context, rule, set) ?? []);
}

const laterForm = ({ line }: Rule): string =>
  `${line.name}: ${line.value.replace(/(\*?)\?/, (_, star) => (star ? '*&' : '?*&'))}`;

export const partialParameter: Check = {
  code: 'partial-parameter',
  severities: ['information'],
  explanation: `A rule such as \`/*?color=\` or \`/products?sort=\` blocks a query parameter only when it comes first. After another parameter
it follows \`&\` instead of \`?\`, and the URL stays open. It is reported once for each group.`,
  fix: 'Add the `&` form of each such rule in the group.',
  example: {
    text: 'User-agent: *\nDisallow: /*?color=\n',
    fixed: 'User-agent: *\nDisallow: /*?color=\nDisallow: /*&color=\n',
  },
  *find(context) {
    const { document, budget } = context;
    for (const group of document.outline.groups) {
      const gaps = budget.within(() => gapsIn(context, group)) ?? [];
      const [gap] = gaps;
      if (!gap) continue;
      const others = gaps.length > 1 ? ` The same goes for ${count(gaps.length - 1, 'more rule')} in this group.` : '';
      const addition = gaps.length > 1 ? `the & form of ${count(gaps.length, 'rule')}` : quote(laterForm(gap.rule));
      yield {
        range: valueRange(gap.rule.line),
        message() {
          const example = clip(exampleDecidedAlike(gap.witness.replace('?*=*&', '?size=9&'), gap.set));
          return `This blocks the parameter only when it comes first, so ${example} stays open.${others}`;
        },
        fixes: () => [
          {
            title: `Add ${addition}: then the parameter is blocked in any position`,
            edits: gaps.map(({ rule }) => insertAfter(document, rule.line, [laterForm(rule)])),
          },
        ],
      };
    }
  },
};
