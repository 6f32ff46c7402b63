/** New values and objects, written as the file writes its own. */

import type { Node } from '@babel/types';
import { oncePer } from '../../../support/collections';
import { encodeIn } from '../../script/literals';
import type { Script } from '../../script/modules/script';
import { descendantsOf, spanOf } from '../../script/nodes';
import { afterComma, indentAt, lineBreakOf } from './list-edits';

export const nodesOf = oncePer(({ body }: Script): Node[] => body.flatMap(descendantsOf));

const quoteOf = oncePer((script: Script): string => {
  const literals = nodesOf(script).filter(({ type }) => type === 'StringLiteral');
  const doubles = literals.filter((literal) => script.text[spanOf(literal).start] === '"');
  return doubles.length * 2 > literals.length ? '"' : "'";
});

export function writeItem(script: Script, key: string, value: string): string {
  const quote = quoteOf(script);
  return key === 'crawlDelay' ? String(Number(value)) : quote + encodeIn(quote, value) + quote;
}

export type Property = readonly [key: string, values: readonly string[]];

const longestLine = 80;

/** One level of indentation, as on the first line that has any. */
const stepOf = oncePer(({ text }: Script): string => /^(?:\t| {2,})(?=[^\s*])/m.exec(text)?.[0] ?? '  ');

/** With `lineStart`, which is a line break and the property's indentation, a long list gets a line for each item. */
export function writeList(script: Script, items: readonly string[], lineStart?: string): string {
  const inLine = `[${items.join(', ')}]`;
  if (lineStart === undefined || inLine.length <= longestLine) return inLine;
  return `[${items.map((item) => `${lineStart}${stepOf(script)}${item},`).join('')}${lineStart}]`;
}

export function writeProperty(script: Script, [key, values]: Property, lineStart?: string): string {
  const items = values.map((value) => writeItem(script, key, value));
  if (items.length === 1 && key !== 'additionalSitemaps') return `${key}: ${items.join('')}`;
  return `${key}: ${writeList(script, items, lineStart)}`;
}

/** Laid out as `like` is, unless it is too long for one line. `deeper` indents it once more than `like`. */
export function writeObject(script: Script, properties: readonly Property[], like?: Node, deeper = ''): string {
  const inLine = `{ ${properties.map((property) => writeProperty(script, property)).join(', ')} }`;
  const last = like?.type === 'ObjectExpression' ? like.properties.at(-1) : undefined;
  if (!like || !last) return inLine;
  const own = indentAt(script, spanOf(last).start);
  const outer = indentAt(script, own === undefined ? spanOf(like).start : spanOf(like).end - 1);
  if (outer === undefined || (own === undefined && inLine.length <= longestLine)) return inLine;
  const lineBreak = lineBreakOf(script) + deeper;
  const lineStart = lineBreak + (own ?? outer + stepOf(script));
  const comma = own === undefined || afterComma(script, spanOf(last)) !== undefined ? ',' : '';
  const lines = properties.map((property) => lineStart + writeProperty(script, property, lineStart));
  return `{${lines.join(',')}${comma}${lineBreak}${outer}}`;
}
