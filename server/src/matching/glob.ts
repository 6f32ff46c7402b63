import type { Budget } from './budget';

/**
 * A glob is a pattern in which `*` is the only special character and which must match the whole path.
 * It is also its own witness: no literal in any glob is a `*`, so only a wildcard can match one.
 */

export function globOf(pattern: string): string {
  const glob = pattern.endsWith('$') ? pattern.slice(0, -1) : `${pattern}*`;
  return glob.includes('**') ? glob.replace(/\*{2,}/g, '*') : glob;
}

/** The literals of a glob. `split` is several times slower on strings this short. */
export function segmentsOf(glob: string): string[] {
  const segments: string[] = [];
  let from = 0;
  for (let star = glob.indexOf('*'); star >= 0; star = glob.indexOf('*', from)) {
    segments.push(glob.slice(from, star));
    from = star + 1;
  }
  segments.push(glob.slice(from));
  return segments;
}

export function matchesEverything(pattern: string): boolean {
  return ['/*', '*', '*/*'].includes(globOf(pattern));
}

/** Several times faster than `startsWith`. Texts that are compared here mostly start alike, so the end goes first. */
export function standsAt(text: string, from: number, part: string): boolean {
  const end = from + part.length;
  if (end > text.length) return false;
  for (let back = Math.min(2, part.length); back > 0; back--)
    if (text.charCodeAt(end - back) !== part.charCodeAt(part.length - back)) return false;
  return part.length <= 2 || text.slice(from, end) === part;
}

/** `segments` are the literals of a glob, split at each `*`. Taking the leftmost place for each never backtracks. */
export function matchesSegments(segments: readonly string[], path: string): boolean {
  const lastIndex = segments.length - 1;
  const head = segments[0] as string;
  if (lastIndex === 0) return path === head;
  const tail = segments[lastIndex] as string;
  if (!standsAt(path, 0, head) || (tail && !path.endsWith(tail))) return false;
  let from = head.length;
  for (let index = 1; index < lastIndex; index++) {
    const segment = segments[index] as string;
    const found = path.indexOf(segment, from);
    if (found < 0) return false;
    from = found + segment.length;
  }
  return from <= path.length - tail.length;
}

function tailsAgree(one: string, other: string): boolean {
  const tail = one.slice(one.lastIndexOf('*') + 1);
  const otherTail = other.slice(other.lastIndexOf('*') + 1);
  return tail.endsWith(otherTail) || otherTail.endsWith(tail);
}

/** How far the other side's star can take this glob's characters before there is a choice to make again. */
function endOfRun(glob: string, from: number, afterStar: string | undefined): number {
  let end = from + 1;
  while (end < glob.length && glob[end] !== '*' && glob[end] !== afterStar) end++;
  return end;
}

/** Globs that together match exactly what both match, lazily, the least contrived first. */
export function* intersect(one: string, other: string, budget: Budget): Generator<string> {
  budget.spend(4);
  if (!tailsAgree(one, other)) return;
  if (!one.includes('*') || !other.includes('*')) {
    const [literal, glob] = one.includes('*') ? [other, one] : [one, other];
    if (matchesSegments(glob.split('*'), literal)) yield literal;
    return;
  }
  const seen = new Set<string>();
  const pending = [{ left: 0, right: 0, built: '', afterStar: false }];
  for (let state = pending.pop(); state; state = pending.pop()) {
    let { left, right, built, afterStar } = state;
    for (let charged = built.length; ;) {
      budget.spend(3 + ((built.length - charged) >> 2));
      charged = built.length;
      const mine = one[left];
      const theirs = other[right];
      if (mine === '*' && theirs === '*') {
        if (!afterStar) built += '*';
        afterStar = true;
        pending.push({ left, right: right + 1, built, afterStar });
        left++;
      } else if (mine === '*' && theirs === undefined) left++;
      else if (theirs === '*' && mine === undefined) right++;
      else if (mine === undefined || theirs === undefined) {
        if (mine === theirs) budget.spend(2 * built.length);
        if (mine === theirs && !seen.has(built)) {
          seen.add(built);
          yield built;
        }
        break;
      } else if (mine === '*') {
        // The star takes the other side's characters now; leaving it instead is tried later.
        if (one[left + 1] === theirs) pending.push({ left: left + 1, right, built, afterStar });
        const end = endOfRun(other, right, one[left + 1]);
        built += other.slice(right, end);
        afterStar = false;
        right = end;
      } else if (theirs === '*') {
        if (other[right + 1] === mine) pending.push({ left, right: right + 1, built, afterStar });
        const end = endOfRun(one, left, other[right + 1]);
        built += one.slice(left, end);
        afterStar = false;
        left = end;
      } else if (mine === theirs) {
        built += mine;
        afterStar = false;
        left++;
        right++;
      } else break;
    }
  }
}
