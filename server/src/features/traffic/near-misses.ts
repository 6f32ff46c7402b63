/** The requests that a Disallow would match but for a slash, letter case, a language folder, a query or a parameter's place. */

import { locale } from '../../checks/site/route-index';
import type { Model } from '../../matching/model';
import { RuleSet } from '../../matching/rule-set';
import { decide } from '../../matching/verdict';
import { memoized, remembered } from '../../support/collections';
import { hasHole } from '../../syntax/line';
import { pathPartOf, type CrawledUrl } from './url-shapes';

const loosely = (text: string): string => text.toLowerCase().replaceAll('&', '?');

function spellingsOf(url: string): string[] {
  const [loose, path] = [loosely(url), loosely(pathPartOf(url))];
  const [, first = ''] = path.split('/', 2);
  const slashed = path.endsWith('/') ? path.slice(0, -1) : `${path}/`;
  // The last stands for a wildcard folder that the URL lacks.
  return [
    loose,
    path,
    slashed + loose.slice(path.length),
    locale.test(first) ? loose.slice(first.length + 1) : '',
    `/~${loose}`,
  ].filter(Boolean);
}

/** By the source line of each Disallow in `idleLines`. Only requests of the crawlers that the rule binds count. */
export function nearMisses(
  model: Model,
  idleLines: ReadonlySet<number>,
  urls: readonly CrawledUrl[],
): Map<number, CrawledUrl[]> {
  const idleIn = memoized(({ reading, groups }: RuleSet): RuleSet | undefined => {
    const rules = groups
      .flatMap((group) => group.rules)
      .filter(({ allow, pattern, line }) => !allow && pattern && !hasHole(line) && idleLines.has(line.sourceLine))
      .map((rule) => ({ ...rule, pattern: reading.spellPattern(loosely(rule.line.value).replace(/^(?![/*])/, '/')) }));
    return rules.length > 0 ? RuleSet.of(reading, rules) : undefined;
  });
  const missed = new Map<number, CrawledUrl[]>();
  for (const each of urls) {
    const { url, owner } = each;
    const idle = idleIn(model.rulesFor(owner.crawler));
    if (!idle) continue;
    const rule = spellingsOf(url)
      .map((spelling) => decide(idle, spelling).rule)
      .find(Boolean);
    // An Allow that outranks the rule is meant.
    const decider = owner.rule;
    if (rule && (!decider || (decider.allow && decider.pattern.length < rule.pattern.length)))
      remembered(missed, rule.line.sourceLine, () => []).push(each);
  }
  return missed;
}
