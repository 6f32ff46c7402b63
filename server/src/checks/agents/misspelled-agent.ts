import { catalogue, crawlerNamed, isAi, isProminent, type Crawler } from '../../crawlers/catalogue';
import { valueRange } from '../../syntax/edits';
import { fields } from '../../syntax/fields';
import { isAnagram, lettersOf, stepsBetween } from '../../syntax/spelling';
import { quote } from '../../syntax/wording';
import type { Check } from '../check';
import { isNamedElsewhere, renameAgent } from '../support/agents';
import { plainLines } from '../support/rule-lines';

const confirmed = catalogue.filter(({ evidence }) => evidence !== 'community');
const byLetters = new Map(confirmed.map((crawler) => [lettersOf(crawler.token), crawler]));
/** Elsewhere a name one letter off is as likely to be another crawler. */
const famous = [...byLetters].filter(
  ([, crawler]) => isProminent(crawler) && (crawler.purpose === 'search' || isAi(crawler)),
);

function crawlerMeantBy(value: string): Crawler | undefined {
  if (value.length > 40 || /[/*,(]/.test(value) || crawlerNamed(value)) return undefined;
  const typed = lettersOf(value);
  const isSlip = (letters: string): boolean =>
    letters[0] === typed[0] &&
    Math.abs(letters.length - typed.length) < 2 &&
    ((letters.length >= 8 && stepsBetween(typed, letters) === 1 && !/\d$/.test(typed)) ||
      (letters.length >= 6 && isAnagram(typed, letters)));
  return byLetters.get(typed) ?? famous.find(([letters]) => isSlip(letters))?.[1];
}

export const misspelledAgent: Check = {
  code: 'misspelled-agent',
  severities: ['warning', 'hint'],
  about: 'text',
  explanation: `A token is plainly a known one misspelled. A crawler matches its whole token, so it does not follow this
group. It is a hint if another line has the right spelling. A token that is merely unknown is fine.`,
  fix: 'Rename it.',
  example: { text: 'User-agent: GPT-Bot\nDisallow: /\n' },
  *find({ document }) {
    for (const line of plainLines(document, fields.userAgent)) {
      const token = crawlerMeantBy(line.value)?.token;
      if (!token) continue;
      yield {
        range: valueRange(line),
        message: `${quote(line.value)} should be ${token}, which does not recognise this spelling.`,
        severity: isNamedElsewhere(document, line, token) ? 'hint' : 'warning',
        fixes: () => [renameAgent(document, line, [token])],
      };
    }
  },
};
