import type { Document } from '../../syntax/document';
import { contentRange, rangeOn, replace } from '../../syntax/editing/edits';
import { fields, isRuleField } from '../../syntax/fields';
import { contentOf, hasHole, parseLine, type Line } from '../../syntax/line';
import { google } from '../../syntax/readings';
import type { Check } from '../check';
import { describeRepair, describeSkipping, strandedRules } from './skipped-lines';

/**
 * Joiners belong between the letters of some scripts and in emoji, and an apostrophe between letters in a word. It is made
 * when needed, since its Unicode classes are slow to set up.
 */
const invisible = (): RegExp =>
  /\xEF\xBB\xBF|(?<![^\0-\x7F])\p{Join_Control}|\p{Join_Control}(?![^\0-\x7F])|(?<!\p{L})\u2019|\u2019(?!\p{L})|[\u2018\u201C-\u201E]|(?![ \t\v\f\p{Join_Control}\u{E0020}-\u{E007F}])[\p{Cf}\p{Cc}\p{Co}\p{Z}]/gu;

function describe(found: string): string {
  if (found === 'ï»¿') return 'A byte-order mark that was saved as text (ï»¿)';
  const code = `U+${(found.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
  if (found === '\uFEFF') return `A byte-order mark (${code}) after the start of the file`;
  if (/[\u2018-\u201E]/.test(found)) return `A curly quote (${code})`;
  return `${/\p{Z}/u.test(found) ? 'A special space' : 'An invisible character'} (${code})`;
}

function consequence(document: Document, line: Line, cleaned: Line): string {
  if (!line.field)
    return cleaned.field
      ? `is part of the field name. ${describeSkipping(document, line, cleaned.field)}`
      : 'stands outside a comment.';
  if (line.field === fields.userAgent) {
    const isReadByGoogle = google.tokenOf(line.value) === google.tokenOf(cleaned.value) && /google/i.test(line.value);
    return `is part of the name, so ${isReadByGoogle ? 'only a forgiving parser recognises it' : 'the crawler does not find its name here'}.`;
  }
  return isRuleField(line.field)
    ? 'is part of the pattern, so the rule misses the URLs that it seems to name.'
    : 'is part of the value, so crawlers may not understand it.';
}

/** A lone quote, or a character inside the value that takes up room, may be part of a real URL. */
function isSurelyStray(content: string, cleaned: Line): boolean {
  const quotes = content.match(/[\u2018-\u201E]/g) ?? [];
  return quotes.length % 2 === 0 && content.replace(/[\u200B\u2060\uFEFF]/g, '').includes(cleaned.value);
}

export const invisibleCharacter: Check = {
  code: 'invisible-character',
  severities: ['error', 'hint'],
  explanation: `The line contains a character that you cannot see or easily miss: a no-break space, a zero-width or
control character, a misplaced byte-order mark or a curly quote. These come with text pasted from a web page, and
crawlers take them as part of the name or value. It is only a hint on a line that has nothing else. Characters in
comments are fine, and so are the joiners that emoji and some scripts need.`,
  fix: 'Remove it, or put a plain space in place of a special one.',
  example: {
    text: 'User-agent: GPTBot\nDisallow:\u00A0/\n',
    shownAs: '`Disallow: /` with a no-break space after the colon.',
    fixed: 'User-agent: GPTBot\nDisallow: /\n',
  },
  *find({ document }) {
    for (const line of document.unusualLines) {
      if (line.isPlain && line.field) continue;
      const content = contentOf(line);
      if (!/[^ -~\t]/.test(content) || hasHole(line)) continue;
      const [match] = content.matchAll(invisible());
      if (!match) continue;
      const cleanedText = content.replace(invisible(), (found) => (/\p{Z}/u.test(found) ? ' ' : '')).trim();
      const cleaned = parseLine(line.number, cleanedText);
      const start = line.start + match.index;
      const effect = cleaned.field ? `: ${describeRepair(cleaned.field, cleaned.value)}` : '';
      const gap = cleanedText && line.comment === line.end ? ' ' : '';
      yield {
        range: rangeOn(line, start, start + match[0].length),
        message: `${describe(match[0])} ${consequence(document, line, cleaned)}`,
        severity: cleanedText ? 'error' : 'hint',
        consequences: line.field ? [] : strandedRules(document, line, cleaned.field),
        fixes: () => [
          {
            title: `Remove the stray characters${effect}`,
            edits: [replace(contentRange(line), cleanedText + gap)],
            isPreferred: isSurelyStray(content, cleaned),
          },
        ],
      };
    }
  },
};
