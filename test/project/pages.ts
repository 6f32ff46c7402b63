import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The README and every page of the manual. */
export const pages = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];
