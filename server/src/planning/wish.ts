import { describeCrawler, type Crawler } from '../crawlers/crawler';
import { dependsOnHoles } from '../matching/certainty';
import { evaluate } from '../matching/expectations';
import type { Model } from '../matching/model';
import { decide, isExempt } from '../matching/verdict';
import { oncePer } from '../support/collections';
import { Refusal } from '../support/refusal';
import { parseRequest, readablePath } from '../support/urls';
import { clip, lineLabel, verdictWord } from '../support/wording';
import { expectationsIn } from '../syntax/comments';
import type { Line } from '../syntax/line';

/** The verdict that someone wants. */
export interface Wish {
  crawler: Crawler;
  /** The path and query of a request. */
  path: string;
  allowed: boolean;
  /** The expectation that states it, if one does. */
  line?: Line;
}

export function isMet(model: Model, { crawler, path, allowed }: Wish): boolean {
  const set = model.rulesFor(crawler);
  return decide(set, path).allowed === allowed && !dependsOnHoles(model.document, set, path);
}

export function shownPath({ path }: Wish): string {
  return clip(readablePath(path), 60);
}

/** The file's expectations that are known to hold or to fail. */
export const expectedWishes = oncePer((model: Model): { passing: Wish[]; failing: Wish[] } => {
  const wishes = { passing: [] as Wish[], failing: [] as Wish[] };
  for (const expectation of expectationsIn(model.document)) {
    const { claim, line } = expectation;
    const path = claim && parseRequest(claim.url)?.path;
    if (!claim || !path) continue;
    const outcome = evaluate(model, expectation);
    for (const kind of ['passing', 'failing'] as const)
      wishes[kind].push(...outcome[kind].map((crawler) => ({ crawler, path, allowed: claim.allowed, line })));
  }
  return wishes;
});

/** Wishes with the same key are about one verdict. */
function keyOf({ crawler, path }: Wish): string {
  return `${crawler.token} ${crawler.reading.spellPath(path)}`;
}

/** For the line of each failing expectation that another one contradicts, the line of that one. */
export const opposedBy = oncePer((model: Model): Map<Line | undefined, Line | undefined> => {
  const { passing, failing } = expectedWishes(model);
  const passingLines = new Map(passing.map((wish) => [keyOf(wish), wish.line]));
  const opposed = failing.filter((wish) => passingLines.has(keyOf(wish)));
  return new Map(opposed.map((wish) => [wish.line, passingLines.get(keyOf(wish))]));
});

function describe(wish: Wish): string {
  const source = wish.line ? `the expectation on ${lineLabel(wish.line)} wants` : 'you want';
  return `${source} ${shownPath(wish)} ${verdictWord(wish.allowed)}`;
}

/** Refuses wishes that no file could meet, and names them. */
export function assertCompatible(model: Model, wishes: readonly Wish[]): void {
  const earlier = new Map<string, Wish>();
  for (const wish of wishes) {
    const { crawler, path, allowed } = wish;
    if (!allowed && isExempt(model.rulesFor(crawler), crawler.reading.spellPath(path)))
      throw new Refusal(`No rule can block /robots.txt for ${describeCrawler(crawler)}: RFC 9309 always allows it.`);
    const key = keyOf(wish);
    const other = earlier.get(key);
    if (other && other.allowed !== allowed) {
      throw new Refusal(
        `These contradict each other: for ${describeCrawler(crawler)}, ${describe(other)}, and ${describe(wish)}.`,
      );
    }
    earlier.set(key, wish);
  }
}
