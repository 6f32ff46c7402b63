import { groupBy, oncePer } from '../support/collections';
import { lettersOf } from '../support/spelling';
import { quote } from '../support/wording';
import type { Catalogue } from './catalogue';
import { isAi, isProminent, type CrawlerProfile } from './profile';

/** A company or a product. People write its name where that of one of its crawlers is needed. */
export interface Brand {
  kind: 'company' | 'product';
  /** The tokens that its name is meant for. None where its maker documents none. */
  tokens: readonly string[];
  /** Its tokens are known from more than a community list, so it is safe to say that its name is not one. */
  isConfirmed: boolean;
}

/** Companies come from the catalogue. These are the products that go by another name, with the tokens that feed them. */
const products: [names: string[], tokens: string[]][] = [
  [['ChatGPT'], ['GPTBot', 'OAI-SearchBot', 'ChatGPT-User']],
  [['SearchGPT', 'ChatGPT Search'], ['OAI-SearchBot']],
  [['GPT'], ['GPTBot']],
  [['Claude'], ['ClaudeBot', 'Claude-SearchBot', 'Claude-User']],
  [['Gemini', 'Bard', 'Vertex'], ['Google-Extended']],
  [['Google Search', 'AI Overviews', 'AI Overview', 'AI Mode'], ['Googlebot']],
  [['Bing', 'Bing Chat', 'Copilot'], ['bingbot']],
  [['Apple Intelligence'], ['Applebot-Extended']],
  [['Siri'], ['Applebot']],
  [['Llama'], ['meta-externalagent']],
  [['Facebook', 'Instagram'], ['facebookexternalhit']],
  [['Le Chat'], ['MistralAI-Training', 'MistralAI-Index', 'MistralAI-User']],
  [['Kimi'], ['KimiBot', 'Kimi-SearchBot', 'Kimi-User']],
  [['Doubao'], ['Bytespider']],
  [['TikTok'], ['TikTokSpider']],
  [['Twitter'], ['Twitterbot']],
  [['Wayback Machine'], ['archive.org_bot']],
  [['Grok', 'xAI'], []],
];

/** A company with a search engine stands for that, and any other for its AI crawlers or else its main ones. */
function companyOf(all: readonly CrawlerProfile[]): Brand {
  const prominent = all.filter(isProminent);
  const choices = [
    prominent.filter(({ purpose }) => purpose === 'search').slice(0, 1),
    prominent.filter(isAi),
    prominent,
    all,
  ];
  const tokens = choices.find(({ length }) => length > 0)?.map(({ token }) => token) ?? [];
  return { kind: 'company', tokens, isConfirmed: prominent.length > 0 };
}

const brandsIn = oncePer(({ profiles }: Catalogue): Map<string, Brand> => {
  const brands = new Map<string, Brand>();
  for (const [operator = '', all] of groupBy(profiles, (profile) => profile.operator))
    for (const name of [operator, operator.replace(/ AI$|\.[a-z]+$/, '')].map(lettersOf))
      if (name.length > 2) brands.set(name, companyOf(all));
  for (const [names, tokens] of products)
    for (const name of names) brands.set(lettersOf(name), { kind: 'product', tokens, isConfirmed: tokens.length > 0 });
  return brands;
});

/** Undefined for a name that is a real token too, such as Yandex. */
export function brandNamed(catalogue: Catalogue, name: string): Brand | undefined {
  const profile = catalogue.profileOf(name);
  if (name.length > 40 || /[/*,(]/.test(name) || (profile && profile.evidence !== 'community')) return undefined;
  const [brands, letters] = [brandsIn(catalogue), lettersOf(name)];
  const brand = brands.get(letters) ?? brands.get(letters.replace(/ai$/, ''));
  return profile && !brand?.isConfirmed ? undefined : brand;
}

/** Also with a version, a maker or a word such as "bot": "GPT-4o", "Google Gemini", "OpenAI crawler". */
export function brandMeantBy(catalogue: Catalogue, name: string): Brand | undefined {
  if (catalogue.profileOf(name)) return brandNamed(catalogue, name);
  const bare = name.slice(0, 60).replace(/[ ._-]?(?:\d.{0,59}|bots?|crawlers?|spider|search|com)$/i, '');
  const [, maker = '', product = ''] = /^([a-z]+)[ _-](.+)/i.exec(bare) ?? [];
  const ofMaker = brandNamed(catalogue, maker) && brandNamed(catalogue, product);
  return brandNamed(catalogue, name) ?? brandNamed(catalogue, bare) ?? ofMaker;
}

/** Sentences, of which the first can follow "because". */
export function describeBrand(name: string, { kind, tokens }: Brand): string {
  const choices = [tokens.slice(0, -1).join(', '), tokens.at(-1)].filter(Boolean).join(' or ');
  const advice = choices ? `Did you mean ${choices}?` : 'Its maker documents no name for its crawler.';
  return `${quote(name)} is a ${kind}, not a crawler. ${advice}`;
}
