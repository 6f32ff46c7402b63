import { uniqueBy } from '../syntax/collections';
import type { Document } from '../syntax/document';
import type { Agent, Group, Grouping } from '../syntax/groups';
import { google, rfc9309, type Reading } from '../syntax/readings';
import { Refusal } from '../syntax/refusal';
import { clip, list, quote } from '../syntax/wording';
import { catalogue, crawlerNamed, type Crawler } from './catalogue';

/** Whoever a question is about: a catalogued crawler, any other token, or `*` for a crawler that no group names. */
export interface Visitor {
  /** For display. */
  name: string;
  token: string;
  crawler: Crawler | undefined;
  reading: Reading;
}

export function visitorNamed(name: string, reading?: Reading): Visitor {
  const crawler = crawlerNamed(name);
  const isGoogles = crawler ? crawler.operator === 'Google' : /^google|-google\b/i.test(name);
  // Google could never match a token of its own that had digits or spaces.
  const ownReading = isGoogles && /^[a-z_-]+$/i.test(name) ? google : rfc9309;
  return { name: crawler?.token ?? name, token: name.toLowerCase(), crawler, reading: reading ?? ownReading };
}

/** The well-known crawler whose token stands as a word in `text`, such as an HTTP header. */
export function crawlerMentionedIn(text: string): Crawler | undefined {
  const words = text.replace(/https?:\S*|\S+@\S+/g, '').split(/[^\w.-]+/);
  return words.map(crawlerNamed).find((crawler) => crawler && crawler.evidence !== 'community');
}

/** For an agent that a user typed. A version is dropped; what cannot be a token is refused. */
export function parseVisitor(input: string, reading?: Reading): Visitor {
  const name = input.trim().replace(/\/[\w.]*$/, '');
  if (name === '' || /[/(,;]/.test(name)) {
    const meant = crawlerMentionedIn(input)?.token ?? 'Googlebot';
    throw new Refusal(`${quote(input)} is not a crawler's token. Give one token, such as ${meant}.`);
  }
  return visitorNamed(name, reading);
}

/** Whom a User-agent line addresses. */
export function visitorOn({ line }: Agent): Visitor {
  const byGoogle = visitorNamed(google.tokenOf(line.value));
  if (byGoogle.token === '*' || (byGoogle.crawler && byGoogle.reading === google)) return byGoogle;
  return visitorNamed(line.value.slice(0, rfc9309.tokenOf(line.value).length));
}

export function visitorsOf(group: Group): Visitor[] {
  const named = group.agents.filter(({ line }) => line.tag !== 'value').map(visitorOn);
  return uniqueBy(named, ({ token }) => token).filter(({ token }) => token);
}

export function visitorsIn(document: Document): Visitor[] {
  return uniqueBy(document.outline.groups.flatMap(visitorsOf), ({ token }) => token);
}

export function cataloguedVisitors(): Visitor[] {
  return catalogue.map(({ token }) => visitorNamed(token));
}

/** A visitor as the subject of a sentence. */
export function subject(visitor: Visitor): string {
  return visitor.token === '*' ? 'any unnamed crawler' : clip(visitor.name, 40);
}

export function listVisitors(visitors: readonly Visitor[], most?: number): string {
  return list(visitors.map(subject), most) || 'no crawler';
}

export interface Selection {
  via: 'named' | 'fallback' | 'wildcard' | 'none';
  /** The token whose groups apply; empty with `none`. */
  token: string;
}

/** The groups that a visitor would follow if none named it. */
export function selectUnnamed(grouping: Grouping, { crawler }: Visitor): Selection {
  const fallback = crawler?.fallsBackTo?.map((name) => name.toLowerCase()).find((token) => grouping.names(token));
  if (fallback) return { via: 'fallback', token: fallback };
  return grouping.names('*') && !crawler?.ignoresWildcard
    ? { via: 'wildcard', token: '*' }
    : { via: 'none', token: '' };
}

export function select(grouping: Grouping, visitor: Visitor): Selection {
  const isNamed = visitor.token !== '*' && grouping.names(visitor.token);
  return isNamed ? { via: 'named', token: visitor.token } : selectUnnamed(grouping, visitor);
}

export function describeSelection({ via, token }: Selection, visitor: Visitor): string {
  if (via === 'named') return 'follows its own group';
  if (via === 'fallback') return `is not named, so follows ${visitorNamed(token).name}`;
  if (via === 'wildcard') return 'is not named, so follows *';
  return visitor.crawler?.ignoresWildcard ? 'is not named, and ignores *' : 'is not named, and there is no * group';
}
