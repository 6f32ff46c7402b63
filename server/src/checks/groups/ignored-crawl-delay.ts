import { listCrawlers } from '../../crawlers/crawler';
import { groupBy } from '../../support/collections';
import { nameRange } from '../../syntax/editing/edits';
import { fields } from '../../syntax/fields';
import type { Check, Fix } from '../check';
import { lineRemoval } from '../removal-fixes';

export const ignoredCrawlDelay: Check = {
  code: 'ignored-crawl-delay',
  severities: ['information'],
  explanation: `The \`Crawl-delay\` has no effect, because every crawler in its group ignores that field. Google, Apple,
Amazon and Yandex all do.`,
  fix: 'Remove the line.',
  example: {
    text: 'User-agent: Googlebot\nCrawl-delay: 10\nDisallow: /cart/\n',
    fixed: 'User-agent: Googlebot\nDisallow: /cart/\n',
  },
  *find({ catalogue, document }) {
    if (document.unknownLines.length > 0) return;
    const byGroup = groupBy(document.linesWith(fields.crawlDelay), ({ number }) => document.outline.groupAt(number));
    for (const [group, lines] of byGroup) {
      const crawlers = group ? catalogue.crawlersOf(group) : [];
      if (crawlers.length === 0 || !crawlers.every(({ profile }) => profile?.crawlDelay === 'no')) continue;
      const message = `${listCrawlers(crawlers)} ${crawlers.length > 1 ? 'ignore' : 'ignores'} Crawl-delay.`;
      for (const line of lines) {
        const fixes = (): Fix[] => (line.hole ? [] : [lineRemoval(document, line, ', which has no effect')]);
        yield { range: nameRange(line), message, fixes };
      }
    }
  },
};
