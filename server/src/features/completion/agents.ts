import { catalogue, isAi, isProminent, isWellSourced, type Crawler } from '../../crawlers/catalogue';
import { crawlerCard, roleOf } from '../crawler-card';
import type { Markup } from '../markup';
import type { Completion } from './item';

/** The tokens that most files are written for. */
const mostUsed = [
  'Googlebot',
  'bingbot',
  'GPTBot',
  'ClaudeBot',
  'Google-Extended',
  'CCBot',
  'OAI-SearchBot',
  'PerplexityBot',
];

function standing(crawler: Crawler): number {
  if (mostUsed.includes(crawler.token)) return mostUsed.indexOf(crawler.token);
  if (!isWellSourced(crawler)) return crawler.retiredFor ? 15 : 14;
  return isProminent(crawler) ? (isAi(crawler) ? (crawler.evidence === 'operator' ? 10 : 11) : 12) : 13;
}

/** A token is found by its own name, its operator's, or that of another AI token of the same operator. */
function search(typed: string): Crawler[] {
  const has = (text: string | undefined): boolean => text?.toLowerCase().includes(typed) ?? false;
  const starts = ({ token }: Crawler): boolean => token.toLowerCase().startsWith(typed);
  const operators = new Set(typed.length >= 5 ? catalogue.filter(starts).map(({ operator }) => operator) : []);
  const found = catalogue.filter(
    (crawler) =>
      has(crawler.token) ||
      has(crawler.operator) ||
      (crawler.operator && isAi(crawler) && operators.has(crawler.operator)),
  );
  const rank = (crawler: Crawler): number => {
    if (crawler.token.toLowerCase() === typed && crawler.evidence !== 'community') return -1;
    return standing(crawler) + (isWellSourced(crawler) ? (starts(crawler) ? 0 : 20) : 40);
  };
  return found.sort((one, other) => rank(one) - rank(other));
}

export function agentCompletions(typed: string, taken: ReadonlySet<string>, markup: Markup): Completion[] {
  const wildcard: Completion = { label: '*', kind: 'crawler', detail: 'Every crawler that no group names' };
  const crawlers = search(typed.toLowerCase()).map((crawler): Completion => ({
    label: crawler.token,
    kind: 'crawler',
    detail: roleOf(crawler),
    documentation: crawlerCard(crawler, markup),
    isRetired: crawler.retiredFor !== undefined,
  }));
  return ('*'.startsWith(typed) ? [wildcard, ...crawlers] : crawlers).filter(
    ({ label }) => !taken.has(label.toLowerCase()),
  );
}
