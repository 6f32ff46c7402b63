import { isPrivateHost } from '../../site/site';
import { valueRange } from '../../syntax/edits';
import { fields } from '../../syntax/fields';
import { isStagingName } from '../../syntax/file-names';
import { parseWebUrl } from '../../syntax/urls';
import { clip } from '../../syntax/wording';
import type { Check } from '../check';
import { plainLines } from '../support/rule-lines';

export const localSitemap: Check = {
  code: 'local-sitemap',
  severities: ['warning'],
  about: 'text',
  explanation: `A \`Sitemap\` points to localhost or a private address, which no crawler can reach. Quiet when the
file's name says staging, or the site itself is at that address.`,
  example: { text: 'User-agent: *\nDisallow:\n\nSitemap: http://localhost:3000/sitemap.xml\n' },
  *find({ document, surroundings }) {
    if (isStagingName(document.origin.fileName ?? '') || document.structuralTags.length > 0) return;
    for (const line of plainLines(document, fields.sitemap)) {
      const url = parseWebUrl(line.value);
      if (!url || !isPrivateHost(url.hostname) || url.origin === surroundings.statedSite) continue;
      yield {
        range: valueRange(line),
        message: `Crawlers cannot reach ${clip(url.host)}, so they never get this sitemap.`,
      };
    }
  },
};
