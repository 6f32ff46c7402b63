import type { Entry } from './entry';

/** What a hash has been seen as. */
const asWhole = 1;
const asStart = 2;

/**
 * The entries that may match another entry's own prefix or glob: each wildcard, and each plain prefix that starts another.
 * In a long list of pages those are few. Prefixes are compared by hash, so some more may be among them, but never fewer.
 */
export function possibleRivals(entries: readonly Entry[]): Entry[] {
  // Some 32 slots for each entry.
  const shift = Math.clz32(entries.length) - 5;
  const seen = new Uint8Array(2 ** (32 - shift));
  const slots = entries.map(({ prefix }) => {
    let hash = 1;
    for (let at = 0; at < prefix.length; at++) {
      seen[hash >>> shift] = asStart;
      hash = Math.imul(hash ^ (hash >>> 15) ^ prefix.charCodeAt(at), 0x9e3779b1);
    }
    const slot = hash >>> shift;
    seen[slot] = seen[slot] ? asStart : asWhole;
    return slot;
  });
  return entries.filter(({ segments }, at) => segments ?? seen[slots[at] as number] === asStart);
}
