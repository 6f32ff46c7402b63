import { nameRange, removeDirective } from '../../syntax/edits';
import { fields } from '../../syntax/fields';
import { clip } from '../../syntax/wording';
import type { Check } from '../check';

export const unsupportedField: Check = {
  code: 'unsupported-field',
  severities: ['hint', 'warning'],
  about: 'text',
  explanation: `No crawler acts on this field any more, or none ever did. The message names what works instead.
\`Noindex\` and \`Nofollow\` are warnings, because their pages are left unprotected.`,
  fix: 'Remove the line.',
  example: { text: 'User-agent: *\nDisallow: /cart/\nNoindex: /signin\n' },
  *find({ document }) {
    for (const line of document.readLines) {
      const { field } = line;
      if (!field?.instead || line.tag) continue;
      yield {
        range: nameRange(line),
        message: `Crawlers ignore ${clip(line.name)}. ${field.instead}`,
        severity: field === fields.noindex || field === fields.nofollow ? 'warning' : 'hint',
        fixes: () => [{ title: 'Remove this line, which crawlers ignore', edits: [removeDirective(line)] }],
      };
    }
  },
};
