import { number } from '../../support/wording';
import { rangeOn } from '../../syntax/editing/edits';
import { lengthWithin, maxLineBytes } from '../../syntax/limits';
import type { Check } from '../check';

export const lineTooLong: Check = {
  code: 'line-too-long',
  severities: ['error'],
  explanation: `Google reads only the first 16,663 bytes of a line, and this line is longer. Often the file has lost its
line breaks.`,
  example: {
    text: `User-agent: *\nDisallow: /${'a'.repeat(17_000)}\n`,
    shownAs: 'A rule of 17,000 characters.',
    fixed: 'User-agent: *\nDisallow: /archive/\n',
  },
  *find({ document }) {
    for (const line of document.unusualLines) {
      if (line.end * 3 <= maxLineBytes || line.hole) continue;
      const kept = lengthWithin(line.text, maxLineBytes);
      const message = `Google stops reading this line here, at ${number(maxLineBytes)} bytes, and ignores the rest of it.`;
      if (kept < line.end && line.start < line.end) yield { range: rangeOn(line, kept, line.end), message };
    }
  },
};
