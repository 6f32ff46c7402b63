import { crawlerNamed, isAi } from '../../crawlers/catalogue';
import { visitorNamed, type Visitor } from '../../crawlers/visitor';
import { isCertain } from '../../matching/certainty';
import { allows } from '../../matching/rule-set';
import { differences } from '../../matching/witnesses';
import { first, remembered } from '../../syntax/collections';
import { insertAfter, valueRange } from '../../syntax/edits';
import { fields } from '../../syntax/fields';
import { list } from '../../syntax/wording';
import type { Check, CheckContext } from '../check';
import { plainLines } from '../support/rule-lines';

/** Whether the successor, which no group names, may fetch something that the retired token may not. */
function slipsThrough({ model, document, budget }: CheckContext, retired: Visitor, successor: Visitor): boolean {
  const [before, after] = [model.rulesFor(retired), model.rulesFor(successor)];
  if (successor.crawler?.obeys === 'no' || !isCertain(document, before) || !isCertain(document, after)) return false;
  return budget.within(() => first(differences(before, after, budget), ({ own }) => !allows(own))) !== undefined;
}

export const retiredAgent: Check = {
  code: 'retired-agent',
  severities: ['hint', 'warning'],
  about: 'note',
  explanation: `A token is no longer in use. It is a warning when it blocks an AI crawler, the file names none of its
successors, and they may fetch what it may not.`,
  fix: 'Add the successors to the group.',
  example: { text: 'User-agent: anthropic-ai\nDisallow: /\n' },
  *find(context) {
    const { document, model } = context;
    const leaks = new Map<string, boolean>();
    for (const line of plainLines(document, fields.userAgent)) {
      const crawler = crawlerNamed(line.value);
      if (!crawler?.retiredFor) continue;
      const successors = crawler.retiredFor.map((token) => visitorNamed(token));
      const unnamed = successors.filter((successor) => model.selectionFor(successor).via !== 'named');
      const names = unnamed.map(({ name }) => name);
      const isLeaking = remembered(
        leaks,
        crawler.token,
        () =>
          isAi(crawler) &&
          unnamed.length === successors.length &&
          unnamed.some((next) => slipsThrough(context, visitorNamed(crawler.token), next)),
      );
      const succession = successors.length > 0 ? `in favour of ${list(crawler.retiredFor)}` : 'and has no successor';
      const texts = names.map((name) => `${line.name}: ${name}`);
      yield {
        range: valueRange(line),
        message: `${crawler.token} is retired ${succession}${isLeaking ? ', which may fetch what this group blocks' : ''}.`,
        severity: isLeaking ? 'warning' : 'hint',
        fixes: () =>
          names.length > 0
            ? [
                {
                  title: `Add ${list(names)}, so that this group's rules apply`,
                  edits: [insertAfter(document, line, texts)],
                },
              ]
            : [],
      };
    }
  },
};
