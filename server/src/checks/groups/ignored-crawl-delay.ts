import { listVisitors, visitorsOf } from '../../crawlers/visitor';
import { groupBy } from '../../syntax/collections';
import { nameRange, removeDirective } from '../../syntax/edits';
import { fields } from '../../syntax/fields';
import type { Check } from '../check';

export const ignoredCrawlDelay: Check = {
  code: 'ignored-crawl-delay',
  severities: ['information'],
  about: 'note',
  explanation: 'Every crawler that the group names ignores `Crawl-delay`, as Google, Apple, Amazon and Yandex do.',
  fix: 'Remove the line.',
  example: { text: 'User-agent: Googlebot\nCrawl-delay: 10\nDisallow: /cart/\n' },
  *find({ document }) {
    if (document.structuralTags.length > 0) return;
    const byGroup = groupBy(document.linesWith(fields.crawlDelay), ({ number }) => document.outline.groupAt(number));
    for (const [group, lines] of byGroup) {
      const visitors = group ? visitorsOf(group) : [];
      if (visitors.length === 0 || !visitors.every(({ crawler }) => crawler?.crawlDelay === 'no')) continue;
      const message = `${listVisitors(visitors)} ${visitors.length > 1 ? 'ignore' : 'ignores'} Crawl-delay.`;
      for (const line of lines) {
        const fix = { title: 'Remove this line, which has no effect', edits: [removeDirective(line)] };
        yield { range: nameRange(line), message, fixes: () => (line.tag ? [] : [fix]) };
      }
    }
  },
};
