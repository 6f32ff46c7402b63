import type { PolicyPurpose } from '../protocol';
import entries from './crawlers.json';

export const purposeTitles = {
  search: 'Search',
  'ai-training': 'AI training',
  'ai-control': 'AI control token',
  'ai-search': 'AI search',
  'ai-user-fetch': 'AI user fetch',
  'ai-agent': 'AI agent',
  'ai-other': 'Other AI',
  ads: 'Ads',
  seo: 'SEO tool',
  'social-preview': 'Link preview',
  archive: 'Archive',
  other: 'Other',
} as const;

export type Purpose = keyof typeof purposeTitles;

/** An entry of crawlers.json. docs/ai-crawlers.md explains each key. */
export interface Crawler {
  token: string;
  operator?: string;
  purpose: Purpose;
  controls?: PolicyPurpose;
  effect?: string;
  obeys: 'yes' | 'partly' | 'no' | 'unknown';
  crawlDelay?: 'yes' | 'no';
  fallsBackTo?: string[];
  ignoresWildcard?: boolean;
  quirk?: 'splits-agent-runs' | 'first-group-only' | 'borrows-search-rules';
  retiredFor?: string[];
  minor?: boolean;
  evidence: 'operator' | 'secondary' | 'community';
  source?: string;
}

export const catalogue = entries as readonly Crawler[];

const byToken = new Map(catalogue.map((crawler) => [crawler.token.toLowerCase(), crawler]));

export function crawlerNamed(token: string): Crawler | undefined {
  return byToken.get(token.toLowerCase());
}

/** In use today, and known from more than a community list. */
export function isWellSourced(crawler: Crawler): boolean {
  return crawler.evidence !== 'community' && !crawler.retiredFor;
}

export function isProminent(crawler: Crawler): boolean {
  return isWellSourced(crawler) && !crawler.minor;
}

export function isAi(crawler: Crawler): boolean {
  return crawler.purpose.startsWith('ai-');
}

export function effectOf(crawler: Crawler): string {
  return crawler.effect ?? 'Unconfirmed: only a community list names this token.';
}

export function sourceOf(crawler: Crawler): { description: string; url: string } {
  const descriptions = {
    operator: "the operator's documentation",
    secondary: 'a third-party account',
    community: 'the ai.robots.txt list, not confirmed with the operator',
  };
  const url = crawler.source ?? 'https://github.com/ai-robots-txt/ai.robots.txt';
  return { description: descriptions[crawler.evidence], url };
}

/** Set when its operator, or failing that a community list, says that the file may not stop it. */
export function disobedienceOf(crawler: Crawler | undefined): string | undefined {
  if (crawler?.obeys === 'no') {
    return `${crawler.evidence === 'community' ? 'reported' : 'documented'} not to obey robots.txt`;
  }
  if (crawler?.obeys !== 'partly') return undefined;
  return crawler.purpose === 'ai-control' ? 'read by only some companies' : 'documented not always to obey robots.txt';
}
