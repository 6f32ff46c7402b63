import { oncePer, uniqueBy } from '../support/collections';
import { Refusal } from '../support/refusal';
import { isAnagram, lettersOf, stepsBetween } from '../support/spelling';
import { quote } from '../support/wording';
import type { Reading } from '../syntax/readings';
import { brandMeantBy, describeBrand } from './brands';
import type { Catalogue } from './catalogue';
import type { Crawler } from './crawler';
import { isAi, isProminent, purposeTitles, type CrawlerProfile, type Purpose } from './profile';
import { crawlersInUse, purposeNames } from './purposes';

/** Crawlers' names as people type them, slips included. */

const spellingsIn = oncePer(({ profiles }: Catalogue) => {
  const confirmed = profiles.filter(({ evidence }) => evidence !== 'community');
  const byLetters = new Map(confirmed.map((profile) => [lettersOf(profile.token), profile]));
  // Elsewhere a name one letter off is as likely to be another crawler.
  const famous = [...byLetters].filter(
    ([, profile]) => isProminent(profile) && (profile.purpose === 'search' || isAi(profile)),
  );
  return { byLetters, famous };
});

/** The known crawler that `name` is plainly a misspelling of. */
export function profileMeantBy(catalogue: Catalogue, name: string): CrawlerProfile | undefined {
  if (name.length > 40 || /[/*,(]/.test(name) || catalogue.profileOf(name)) return undefined;
  const { byLetters, famous } = spellingsIn(catalogue);
  const typed = lettersOf(name);
  const isSlip = (letters: string): boolean =>
    letters[0] === typed[0] &&
    Math.abs(letters.length - typed.length) < 2 &&
    ((letters.length >= 8 && stepsBetween(typed, letters) === 1 && !/\d$/.test(typed)) ||
      (letters.length >= 6 && isAnagram(typed, letters)));
  return byLetters.get(typed) ?? famous.find(([letters]) => isSlip(letters))?.[1];
}

/** Whoever asks about a crawler means a real one, so here more counts as a slip than in a User-agent line. */
function tokenMeantBy(catalogue: Catalogue, name: string): string | undefined {
  if (/^(all|any|every(one|body)?|\W+)$/i.test(name)) return '*';
  const { byLetters, famous } = spellingsIn(catalogue);
  const typed = lettersOf(name.slice(0, 60)).replace(/(smartphone|mobile|desktop)$/, '');
  const stepsTo = ([letters]: [string, CrawlerProfile]): number =>
    isAnagram(typed, letters) ? stepsBetween(typed, letters) - 1 : stepsBetween(typed, letters);
  const isClose = (each: [string, CrawlerProfile]): boolean =>
    stepsTo(each) <=
    (each[0].length >= 9 && each[0].startsWith(typed.slice(0, 3))
      ? 2
      : each[0].length >= 6 || each[0][0] === typed[0]
        ? 1
        : 0);
  const [, nearest] = famous.filter(isClose).sort((one, other) => stepsTo(one) - stepsTo(other))[0] ?? [];
  return (byLetters.get(typed) ?? byLetters.get(`${typed}bot`) ?? profileMeantBy(catalogue, name) ?? nearest)?.token;
}

/** The name is understood, but it is a company's or a product's. */
export class NoCrawler extends Refusal {
  constructor(readonly reason: string) {
    super(`Cannot tell, because ${reason}`);
  }
}

const sentenceWord = /^(is|are|be|not|never|always|should|must|may|can|and|or)$/i;

/** A version is dropped. A name that is merely unknown is taken as it is; one that is probably a slip is refused. */
export function parseCrawler(catalogue: Catalogue, input: string, reading?: Reading): Crawler {
  const name = input.trim().replace(/\/[\w.]*$/, '');
  const brand = profileMeantBy(catalogue, name) ? undefined : brandMeantBy(catalogue, name);
  if (brand) throw new NoCrawler(describeBrand(name, brand));
  if (name === '*' || catalogue.profileOf(name)) return catalogue.crawlerNamed(name, reading);
  const mentioned = catalogue.profileMentionedIn(input);
  const meant = name === '' || mentioned ? undefined : tokenMeantBy(catalogue, name);
  if (meant) throw new Refusal(`There is no crawler called ${quote(input)}. Did you mean ${meant}?`);
  const words = name.split(/\s+/, 20);
  const part = mentioned ?? words.map((word) => profileMeantBy(catalogue, word)).find(Boolean);
  if (part || !/^[\w .!+-]+$/.test(name) || words.some((word) => sentenceWord.test(word))) {
    const advice = part ? `Did you mean ${part.token}?` : 'Give one name, such as Googlebot.';
    throw new Refusal(`${quote(input)} is not the name of one crawler. ${advice}`);
  }
  return catalogue.crawlerNamed(name, reading);
}

/** The purposes that a name which is none may have been meant for, as "AI training", "training" and "AI" are. */
export function purposesMeantBy(name: string): string[] {
  const typed = lettersOf(name.slice(0, 60)).replace(/(?:bot|crawler|engine)?s?$/, '');
  if (/^(?:all)?(?:ai|llm)$/.test(typed)) return purposeNames.filter((each) => /^ai-(?!control)/.test(each));
  const isMeant = (letters: string): boolean =>
    [typed, `${typed}s`, `ai${typed}`].includes(letters) ||
    (letters.length > 5 && (stepsBetween(typed, letters) === 1 || isAnagram(typed, letters))) ||
    (typed.length > 5 && letters.startsWith(typed));
  return purposeNames.filter((purpose) => [purpose, purposeTitles[purpose]].map(lettersOf).some(isMeant));
}

export function purposeNamed(catalogue: Catalogue, input: string): Purpose | undefined {
  const name = input.trim().toLowerCase();
  return catalogue.profileOf(name) ? undefined : purposeNames.find((purpose) => purpose === name);
}

/** A purpose stands for its crawlers. Any other name is one crawler's. */
export function parseCrawlers(catalogue: Catalogue, input: string, reading?: Reading): [Crawler, ...Crawler[]] {
  const purpose = purposeNamed(catalogue, input);
  const [first, ...others] = purpose ? crawlersInUse(catalogue, [purpose]) : [];
  if (first) {
    const read = ({ name }: Crawler): Crawler => catalogue.crawlerNamed(name, reading);
    return [read(first), ...others.map(read)];
  }
  const crawler = parseCrawler(catalogue, input, reading);
  const meant = crawler.profile ? [] : purposesMeantBy(input);
  if (meant.length > 0)
    throw new Refusal(`There is no crawler or purpose called ${quote(input)}. Did you mean ${meant.join(' or ')}?`);
  return [crawler];
}

/** Each crawler once, however many of the names stand for it. */
export function parseAgents(catalogue: Catalogue, inputs: readonly string[], reading?: Reading): Crawler[] {
  return uniqueBy(
    inputs.flatMap((input) => parseCrawlers(catalogue, input, reading)),
    ({ token }) => token,
  );
}
