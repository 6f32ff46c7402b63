import { closest, distance } from 'fastest-levenshtein';

export { distance as stepsBetween };

/** A name without its case and punctuation. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/^[\0-\x7F]*$/.test(name) ? /[^a-z\d]/g : /[^\p{L}\d]/gu, '');
}

export function isAnagram(one: string, other: string): boolean {
  const sorted = (letters: string): string => letters.split('').sort().join('');
  return one.length === other.length && sorted(one) === sorted(other);
}

/** The name that `typed` is a slip of, or a large part of. Undefined if none is like it. */
export function likelyMeant(typed: string, names: readonly string[]): string | undefined {
  const [letters, spellings] = [lettersOf(typed.slice(0, 60)), names.map(lettersOf)];
  const nearest = closest(letters, spellings);
  const isSlip = distance(letters, nearest) <= Math.max(1, nearest.length / 3) || isAnagram(letters, nearest);
  const [holder, second] = spellings.filter(
    (each) => letters.length > 3 && (each.includes(letters) || letters.includes(each)),
  );
  return names[spellings.indexOf(isSlip ? nearest : second ? '' : (holder ?? ''))];
}
