import type { Check } from '../check';
import { fileRange } from '../support/file-range';

export const httpStatus: Check = {
  code: 'http-status',
  severities: ['warning', 'error'],
  about: 'group',
  explanation: `The live file answered with something other than 200 and plain text. A 4xx status or more than five
redirects opens the whole site. A 5xx status or no answer closes it, and so does 429 for Google: those are errors.`,
  example: { text: 'Service unavailable\n', status: 503 },
  *find({ document, surroundings: { trouble } }) {
    if (!trouble) return;
    yield {
      range: fileRange(document),
      message: trouble.meaning,
      severity: trouble.closesSite ? 'error' : 'warning',
      standing: trouble.hasRules ? 'aside' : 'alone',
    };
  },
};
