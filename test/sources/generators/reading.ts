import { expect } from 'vitest';
import { readCode } from '../../../server/src/sources/generators';
import { textOf } from '../../../server/src/sources/source';
import { linesHole, valueHole } from '../../../server/src/syntax/holes';

export const next = 'app/robots.ts';
export const route = 'src/pages/robots.txt.ts';
export const sitemapTool = 'next-sitemap.config.js';

/** Every reading is also checked for pieces that do not match the source. */
export async function read(entry, text, files = {}) {
  const all = { 'package.json': '{}', ...files };
  const source = await readCode(text, `file:///site/${entry}`, async (uri) => all[decodeURIComponent(uri.slice(13))]);
  for (const piece of source?.renderings.flatMap(({ pieces }) => pieces) ?? []) {
    if (piece.kind === 'literal') expect(text.slice(piece.start, piece.end)).toBe(piece.text);
    expect(0 <= piece.start && piece.start <= piece.end && piece.end <= text.length).toBe(true);
  }
  return source;
}

/** On one line, with `?` for a value's hole and `???` for whole lines. */
export const show = (rendering) =>
  textOf(rendering).replaceAll(valueHole, '?').replaceAll(linesHole, '???').trim().replaceAll('\n', '|');

/** Each rendering after its conditions. One that is not for production is in brackets. */
export async function served(entry, text, files) {
  const source = await read(entry, text, files);
  if (source.unreadable) return [`unreadable: ${source.unreadable}`];
  return source.renderings.map((rendering) => {
    const line = [...rendering.conditions, show(rendering)].join(' → ');
    return rendering.mayBeProduction ? line : `[${line}]`;
  });
}

/** What Next.js prints for a `disallow` that is worth `expression` after `setUp`. */
export async function disallowed(setUp, expression = 'paths', files = undefined) {
  const text = `${setUp}\nexport default async function robots() { return { rules: { disallow: ${expression} } }; }`;
  return (await served(next, text, files)).map((line) =>
    line.replace(/User-Agent: \*\|?/, '').replaceAll('Disallow: ', ''),
  );
}
