/** Truth and equality of values, as questions where they cannot be known. */

import { valueHole } from '../../../syntax/holes';
import type { Condition } from '../../environment';
import { type Answer, Choice, type Question, type Tree } from './choices';
import { constantOf, holesIn, stringOf } from './text';
import { type Constant, isNullish, type Known, type Text, type Unknown, unknownNamed } from './values';

/** An unknown that is the result of a test, such as `host.includes('staging')`. */
export const meanings = new WeakMap<Unknown, Condition>();

function ask({ key, needs }: Unknown, asked: Pick<Question, 'test' | 'meaning' | 'words'>): Tree<boolean> {
  return new Choice({ subject: key, needs, ...asked }, true, false);
}

export function namedAs({ label, loaded }: Unknown): { name: string; isField: boolean } {
  return { name: label, isField: loaded === 'field' };
}

export function isTrue(unknown: Unknown): Tree<boolean> {
  const { label } = unknown;
  const meaning = meanings.get(unknown) ?? { kind: 'flag', ...namedAs(unknown) };
  const no = / [-+*/%<>=!&|?]|^[\w.]+ (?!\w+\()/.test(label) ? `!(${label})` : `!${label}`;
  return ask(unknown, { test: 'truthy', meaning, words: { yes: label, no } });
}

/** Text with holes, taken as one unknown. */
export function wholeOf(text: Text): Unknown {
  const holes = holesIn(text);
  const spell = (name: 'key' | 'label'): string =>
    text.parts.map((part) => (part.hole ? `\${${part.hole[name]}}` : part.text)).join('');
  const needs = holes.flatMap((hole) => hole.needs);
  const whole = unknownNamed(`\`${spell('key')}\``, `\`${spell('label')}\``, holes[0]?.place ?? {}, needs);
  const loaded = holes.some((hole) => hole.loaded === 'field') ? 'field' : undefined;
  return { ...whole, loaded, hasLines: stringOf(text).includes('\n') || holes.some((hole) => hole.hasLines) };
}

export function truthOf(value: Known): Tree<boolean> {
  if (value.kind === 'unknown') return isTrue(value);
  if (value.kind === 'primitive') return Boolean(value.value);
  if (value.kind !== 'text' || value.parts.some(({ text, hole }) => text && !hole)) return true;
  return holesIn(value).length > 0 && isTrue(wholeOf(value));
}

export function nullishnessOf(value: Known): Tree<boolean> {
  if (value.kind !== 'unknown') return isNullish(value);
  const words = { yes: `${value.label} is not set`, no: `${value.label} is set` };
  return ask(value, { test: 'nullish', meaning: { kind: 'unknown' }, words });
}

function equalsConstant(value: Known, constant: Constant): Tree<boolean> {
  const known = constantOf(value);
  if (known) return known.value === constant;
  if (value.kind === 'text') {
    const [start = ''] = stringOf(value).split(valueHole, 1);
    const whole = wholeOf(value);
    return (
      typeof constant === 'string' && (whole.hasLines || constant.startsWith(start)) && equalsConstant(whole, constant)
    );
  }
  if (value.kind !== 'unknown') return false;
  // An environment variable is a string or is not set.
  if (/^process\.env\.\w+$/.test(value.key) && typeof constant !== 'string' && constant !== undefined) return false;
  const written = typeof constant === 'string' ? JSON.stringify(constant) : String(constant);
  return ask(value, {
    test: { equals: constant },
    meaning: { kind: 'equals', ...namedAs(value), value: String(constant) },
    words: { yes: `${value.label} === ${written}`, no: `${value.label} !== ${written}` },
  });
}

/** `===`. */
export function equalityOf(left: Known, right: Known): Tree<boolean> {
  const [first, second] = [constantOf(left), constantOf(right)];
  if (second) return equalsConstant(left, second.value);
  if (first) return equalsConstant(right, first.value);
  const sides = [left, right].map((side) => (side.kind === 'text' ? wholeOf(side) : side));
  const unknowns = sides.filter((side) => side.kind === 'unknown');
  if (!unknowns[0]) return left === right;
  const spell = (name: 'key' | 'label', sign: string): string =>
    sides.map((side) => (side.kind === 'unknown' ? side[name] : `a ${side.kind}`)).join(` ${sign} `);
  return ask(
    { ...unknowns[0], key: `(${spell('key', '===')})`, needs: unknowns.flatMap(({ needs }) => needs) },
    { test: 'truthy', meaning: { kind: 'unknown' }, words: { yes: spell('label', '==='), no: spell('label', '!==') } },
  );
}

export function meaningOf({ question, yes }: Answer): Condition {
  return yes ? question.meaning : { kind: 'not', operand: question.meaning };
}
