import { clip } from '../../support/wording';
import { nameRange } from '../../syntax/editing/edits';
import { fields } from '../../syntax/fields';
import type { Check } from '../check';
import { lineRemoval } from '../removal-fixes';

export const unsupportedField: Check = {
  code: 'unsupported-field',
  severities: ['hint', 'warning'],
  explanation: `No crawler acts on this field any more, or none ever did. The message says what to use instead.
\`Noindex\` and \`Nofollow\` are warnings, because you may be relying on them to protect pages.`,
  fix: 'Remove the line.',
  example: {
    text: 'User-agent: *\nDisallow: /cart/\nNoindex: /signin\n',
    fixed: '# /signin has a robots noindex tag.\nUser-agent: *\nDisallow: /cart/\n',
  },
  *find({ document }) {
    for (const line of document.unusualLines) {
      const { field } = line;
      if (!field?.instead || line.hole || document.origin.forcedFields?.includes(field.name)) continue;
      yield {
        range: nameRange(line),
        message: `Crawlers ignore ${clip(line.name)}. ${field.instead}`,
        severity: field === fields.noindex || field === fields.nofollow ? 'warning' : 'hint',
        fixes: () => [lineRemoval(document, line, ', which crawlers ignore')],
      };
    }
  },
};
