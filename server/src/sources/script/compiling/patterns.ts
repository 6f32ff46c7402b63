import type { Node as Syntax } from '@babel/types';
import { oncePer } from '../../../support/collections';
import { forgetValue } from '../../engine/forgetting';
import type { CallSite } from '../../engine/run';
import { constantOf, nowhere, textFrom } from '../../engine/text';
import type { Expression, Operation } from '../../engine/tree';
import { dictionaryOf, isSeveral, listOf, nothing, type Value } from '../../engine/values';
import { bare, nameOf } from '../nodes';
import { fieldsIn, spreadOf } from '../semantics/conversions';
import { memberAt, setMember } from '../semantics/members';
import { areEqual } from '../semantics/questions';
import { callUnknown } from '../semantics/unknown-calls';
import { assignment, given, keeping, notFollowed, occurrenceOf, operate, type Compiler } from './compiler';

/** Declarations, assignments and the patterns that take values apart. */

export function keyExpression(
  compiler: Compiler,
  node: { computed?: boolean | null } & ({ key: Syntax } | { property: Syntax }),
): Expression {
  const key = 'key' in node ? node.key : node.property;
  const name = node.computed ? undefined : nameOf(key);
  return name === undefined ? compiler.expression(key) : given(textFrom(name, nowhere));
}

export const readMember: Operation = ([owner = nothing, key = nothing], site) => memberAt(owner, key, site);

export const writeMember: Operation = ([owner = nothing, key = nothing, value = nothing], site) =>
  setMember(owner, key, value, site);

const otherFields: Operation = ([value = nothing, ...keys], site) => {
  const names = keys.map((key) => constantOf(key) && String(constantOf(key)?.value));
  if (names.includes(undefined)) return callUnknown(value, keys, site);
  const { entries, rest } = fieldsIn(value, site);
  return dictionaryOf(
    [...entries].filter(([name]) => !names.includes(name)),
    site.span,
    rest,
  );
};

function itemAt(index: number, isRest: boolean): Operation {
  return ([value = nothing], site) => {
    const items = spreadOf(value, site);
    const several = items.slice(0, index + 1).find(isSeveral);
    if (!several) return isRest ? listOf(items.slice(index)) : (items[index] ?? nothing);
    forgetValue(value, site, several.cause);
    return site.run.fresh(site, [several.cause]);
  };
}

export function bindItems(
  compiler: Compiler,
  elements: readonly (Syntax | null)[],
  list: Expression,
  isLocal: boolean,
): Expression[] {
  return elements.flatMap((element, index) => {
    if (!element) return [];
    const isRest = element.type === 'RestElement';
    const item = operate(occurrenceOf(compiler, element), [list], itemAt(index, isRest));
    return bind(compiler, isRest ? element.argument : element, item, isLocal);
  });
}

/** The steps that put `value` into the pattern's names. With `isLocal`, they declare them. */
export function bind(compiler: Compiler, written: Syntax, value: Expression, isLocal: boolean): Expression[] {
  const pattern = bare(written);
  const at = occurrenceOf(compiler, pattern);
  if (pattern.type === 'Identifier') return [assignment(pattern.name, value, at, isLocal)];
  if (pattern.type === 'MemberExpression')
    return [operate(at, [compiler.expression(pattern.object), keyExpression(compiler, pattern), value], writeMember)];
  if (pattern.type === 'AssignmentPattern') {
    const accepts = (one: Value, site: CallSite): boolean => !areEqual(one, nothing, site);
    const args = [value, compiler.expression(pattern.right)];
    const mayWait = args.slice(1).every(isPure);
    return bind(compiler, pattern.left, { kind: 'call', name: 'or', args, accepts, mayWait, ...at }, isLocal);
  }
  const [step, whole] = keeping(value, at);
  if (pattern.type === 'ArrayPattern') return [step, ...bindItems(compiler, pattern.elements, whole, isLocal)];
  if (pattern.type !== 'ObjectPattern')
    return [
      operate(at, [notFollowed(compiler, pattern), value], ([callee = nothing, ...inputs], site) =>
        callUnknown(callee, inputs, site),
      ),
    ];

  const taken: Expression[] = [];
  const steps = pattern.properties.flatMap((property) => {
    const place = occurrenceOf(compiler, property);
    if (property.type === 'RestElement')
      return bind(compiler, property.argument, operate(place, [whole, ...taken], otherFields), isLocal);
    const [keep, key] = keeping(keyExpression(compiler, property), place);
    taken.push(key);
    return bind(compiler, property.value, operate(place, [whole, keep], readMember), isLocal);
  });
  return [step, ...steps];
}

/** These operations change nothing, and make no list or dictionary. */
const pureOperations = new Set(['not', '?', 'and', 'or', 'operator', 'member', 'text', 'claim']);

export const isPure = oncePer(
  (expression: Expression): boolean =>
    expression.kind === 'value' ||
    expression.kind === 'name' ||
    (expression.kind === 'call' && pureOperations.has(expression.name) && expression.args.every(isPure)),
);
