import { forgetValue } from '../../engine/forgetting';
import type { CallSite } from '../../engine/run';
import { constantOf, textFrom } from '../../engine/text';
import { constant, isNullish, nothing, type Value } from '../../engine/values';
import { asText, concat } from './conversions';
import { areEqual, isSet, isTruthy } from './questions';

const arithmetic: Partial<Record<string, (left: number, right: number) => number | boolean>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

function compare(operator: string, left: Value, right: Value, site: CallSite): boolean {
  if (operator === '===') return areEqual(left, right, site);
  if (isNullish(left) || isNullish(right)) return !isSet(isNullish(left) ? right : left, site);
  const types = [left, right].map((side) => (side.kind === 'constant' ? typeof side.value : side.kind));
  // `==` converts between types, but a setting that is compared with a string is one too.
  const isStrict = types[0] === types[1] || (types.includes('unknown') && types.includes('text'));
  return isStrict
    ? areEqual(left, right, site)
    : isTruthy({ ...site.run.derive(site, '==', [left, right]), name: '' }, site);
}

/** `!=` and `!==` are read as the opposite of `==` and `===`. */
export function binary(operator: string, left: Value, right: Value, site: CallSite): Value {
  if (operator.startsWith('==')) return constant(compare(operator, left, right, site));
  if (operator === '+' && (left.kind === 'text' || right.kind === 'text'))
    return concat([asText(left, site), asText(right, site)], site);
  const [first, second] = [constantOf(left)?.value, constantOf(right)?.value];
  const calculate = arithmetic[operator];
  if (calculate && typeof first === 'number' && typeof second === 'number')
    return constant(calculate(first, second), site.span);
  return site.run.derive(site, operator, [left, right]);
}

function typeOf(value: Value): string {
  if (value.kind === 'constant') return typeof value.value;
  return value.kind === 'text' ? 'string' : value.kind === 'closure' ? 'function' : 'object';
}

export function unary(operator: string, value: Value, site: CallSite): Value {
  if (operator === 'void') return nothing;
  if (operator === '-') return binary('*', constant(-1), value, site);
  if (operator === 'typeof' && value.kind !== 'unknown') return textFrom(typeOf(value), site.span);
  if (operator !== 'delete') return site.run.derive(site, operator, [value]);
  forgetValue(value, site);
  return site.run.fresh(site);
}
