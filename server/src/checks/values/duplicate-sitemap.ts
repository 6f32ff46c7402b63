import { lineLabel } from '../../support/wording';
import { contentRange } from '../../syntax/editing/edits';
import { fields } from '../../syntax/fields';
import type { Line } from '../../syntax/line';
import type { Check } from '../check';
import { lineRemoval, safeUnlessCommented } from '../removal-fixes';
import { literalLines } from './rule-lines';

export const duplicateSitemap: Check = {
  code: 'duplicate-sitemap',
  severities: ['hint'],
  explanation: 'The same sitemap is listed twice. A `Sitemap` line belongs to no group, so once is enough.',
  fix: 'Remove the line. That is safe, but Fix All leaves a line that has a comment.',
  example: {
    text: 'Sitemap: https://shop.example/sitemap.xml\nSitemap: https://shop.example/sitemap.xml\n',
    fixed: 'Sitemap: https://shop.example/sitemap.xml\n',
  },
  *find({ document }) {
    const seen = new Map<string, Line>();
    for (const line of literalLines(document, fields.sitemap)) {
      const earlier = seen.get(line.value);
      if (!earlier) {
        seen.set(line.value, line);
        continue;
      }
      yield {
        range: contentRange(line),
        message: `This sitemap is already listed on ${lineLabel(earlier)}.`,
        related: [{ line: earlier, message: 'Listed first here' }],
        isFaded: true,
        ...safeUnlessCommented(document, [line], () => lineRemoval(document, line)),
      };
    }
  },
};
