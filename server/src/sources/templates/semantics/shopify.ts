import type { Unknown } from '../../engine/values';

/** Shopify's `robots` object. Its parts print whole lines with their own breaks, so themes trim all around them. */

const group = String.raw`robots\.default_groups#\d+`;
const lists = new RegExp(String.raw`^(?:robots\.default_groups|${group}\.rules)$`);
const lines = new RegExp(String.raw`^${group}\.(user_agent|sitemap|rules#\d+)$`);
const fields: Record<string, string> = { user_agent: 'User-agent', sitemap: 'Sitemap' };

export function isNeverEmpty({ key }: Unknown): boolean {
  return lists.test(key);
}

/** Set when the value prints as a line of its own. A rule may have any field. */
export function ownLineOf({ key }: Unknown): { field?: string } | undefined {
  const part = lines.exec(key)?.[1];
  return part === undefined ? undefined : { field: fields[part] };
}
