import { fields, type Field } from './fields';

/** The values of Content-Signal and Content-Usage: an optional path, then `key=value` pairs. */

export interface PreferenceKey {
  key: string;
  values: readonly string[];
  meaning: string;
  /** What the other field calls it. */
  counterpart?: string;
}

const yesNo = ['yes', 'no'];
const yn = ['y', 'n'];

const vocabularies = new Map<Field, readonly PreferenceKey[]>([
  [
    fields.contentSignal,
    [
      { key: 'search', values: yesNo, meaning: 'search results', counterpart: 'search' },
      { key: 'ai-input', values: yesNo, meaning: 'AI answers', counterpart: 'ai-use' },
      { key: 'ai-train', values: yesNo, meaning: 'AI training', counterpart: 'train-ai' },
      { key: 'use', values: ['immediate', 'reference', 'full'], meaning: 'reuse at most' },
    ],
  ],
  [
    fields.contentUsage,
    [
      { key: 'search', values: yn, meaning: 'search results', counterpart: 'search' },
      { key: 'ai-use', values: yn, meaning: 'AI answers', counterpart: 'ai-input' },
      { key: 'train-ai', values: yn, meaning: 'AI training', counterpart: 'ai-train' },
    ],
  ],
]);

export const preferenceFields = [...vocabularies.keys()];

export function preferenceKeys(field: Field | undefined): readonly PreferenceKey[] {
  return (field && vocabularies.get(field)) ?? [];
}

export function parsePreferences(text: string): { path: string; pairs: { key: string; value: string }[] } {
  const path = /^\/\S*/.exec(text)?.[0] ?? '';
  const items = text
    .slice(path.length)
    .split(',')
    .map((item) => item.trim());
  const pairs = items.filter(Boolean).map((item) => {
    const [key = '', ...rest] = item.split('=');
    return { key, value: rest.join('=') };
  });
  return { path, pairs };
}

/** "AI training: no, search results: yes", leaving out what a reader would ignore. */
export function describePreferences(field: Field | undefined, text: string): string {
  const { path, pairs } = parsePreferences(text);
  const stated = pairs.flatMap(({ key, value }) => {
    const known = preferenceKeys(field).find((entry) => entry.key === key && entry.values.includes(value));
    return known ? `${known.meaning}: ${yesNo[yn.indexOf(value)] ?? value}` : [];
  });
  return stated.length === 0 ? 'states no preference' : stated.join(', ') + (path && ` (under ${path})`);
}
