import type {
  CallExpression,
  Identifier,
  MemberExpression,
  NewExpression,
  Node as Syntax,
  OptionalCallExpression,
  OptionalMemberExpression,
} from '@babel/types';
import { oncePer } from '../../../support/collections';
import { Run } from '../../engine/run';
import { isPlaced } from '../../engine/text';
import type { Expression, Operation } from '../../engine/tree';
import { constant, insideOf, isNullish, nothing, type Value } from '../../engine/values';
import { callFunction } from '../builtins/globals';
import { callMethod } from '../builtins/methods';
import type { Script } from '../modules/script';
import { bare } from '../nodes';
import { memberAt } from '../semantics/members';
import { callUnknown } from '../semantics/unknown-calls';
import { compileItems } from './collections';
import { given, keeping, occurrenceOf, operate, reassignedIn, variable, type Compiler } from './compiler';
import { keyExpression, readMember } from './patterns';
import { unlessLate, waitsIn } from './waits';

/** Names, members and calls, which chain into one another. */

type Calling = CallExpression | OptionalCallExpression | NewExpression;

/** What is left of `a?.b.c` when there is no `a`. It is `undefined` to all but the rest of the chain. */
const brokenChain = constant(undefined);

const isMember = (node: Syntax): node is MemberExpression | OptionalMemberExpression =>
  node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';

/** Whether `?.` ends the chain at this owner. What comes of an unknown is unknown either way. */
function endsChain(link: Syntax, owner: Value): boolean {
  return (
    link.type.startsWith('Optional') &&
    (owner === brokenChain || ('optional' in link && link.optional === true && isNullish(owner)))
  );
}

/** Gives what came from other files the place of the expression that brought it into the source. */
const claim: Operation = ([value = nothing], { run, span }) => {
  const claimed = claimedIn(run);
  const pending = [value];
  for (let one = pending.pop(); one; one = pending.pop()) {
    if (claimed.has(one)) continue;
    claimed.add(one);
    if (one.kind === 'text') for (const piece of one.pieces) Object.assign(piece, !isPlaced(piece) && span);
    else if ('span' in one && one.span && !isPlaced(one.span)) one.span = span;
    for (const inner of insideOf(one)) pending.push(inner);
  }
  return value;
};

const claimedIn = oncePer<Run, Set<Value>>(() => new Set());

function compileCall(compiler: Compiler, node: Calling): Expression {
  const at = occurrenceOf(compiler, node);
  const callee = bare(node.callee);
  const [args, open] = compileItems(compiler, node.arguments);
  const wait = waitsIn(compiler.script).get(node);
  const isMethod = node.type !== 'NewExpression' && isMember(callee);
  const link = isMethod ? callee : node;
  const head =
    callee.type === 'Import' ? variable('%import', at) : compileLink(compiler, isMethod ? callee.object : callee);

  const apply: Operation = ([target = nothing, key = nothing, ...values], site) => {
    const inputs = open(values);
    if (
      isMethod &&
      node.type === 'OptionalCallExpression' &&
      node.optional &&
      target.kind === 'dictionary' &&
      isNullish(memberAt(target, key, site))
    )
      return brokenChain;
    if (node.type === 'NewExpression' && target.kind !== 'unknown') return callUnknown(target, inputs, site);
    const unwrapped = wait !== 'none' && !isMethod && compiler.unwrap?.(target, inputs);
    if (unwrapped) return unwrapped;
    const result = isMethod ? callMethod(target, key, inputs, site) : callFunction(target, inputs, site);
    return unlessLate(result, [target, ...inputs], wait, site);
  };
  const key = isMethod ? keyExpression(compiler, callee) : given(nothing);
  const flag = callee.type === 'Identifier' ? callee.name : undefined;
  if (!link.type.startsWith('Optional')) return { ...operate(at, [head, key, ...args], apply), flag };
  // The inputs are not worked out where the chain ends.
  const [step, target] = keeping(head, at);
  const ends = operate(at, [step], ([owner = nothing]) => constant(endsChain(link, owner)));
  return {
    kind: 'call',
    name: '?',
    args: [ends, given(brokenChain), operate(at, [target, key, ...args], apply)],
    ...at,
  };
}

function compileLink(compiler: Compiler, written: Syntax): Expression {
  const node = bare(written);
  const at = occurrenceOf(compiler, node);
  if (node.type === 'Identifier') {
    // Where code sets a variable again, its name no longer says all that it means.
    const flag = reassignedIn(compiler.script).has(node.name) ? '' : undefined;
    return node.name === 'undefined' ? given(nothing, at) : { ...variable(node.name, at), flag };
  }
  if (!isMember(node)) return compiler.expression(node);
  const read: Operation = (inputs, site) =>
    endsChain(node, inputs[0] ?? nothing) ? brokenChain : readMember(inputs, site);
  return operate(at, [compileLink(compiler, node.object), keyExpression(compiler, node)], read, 'member');
}

export function compileReference(
  compiler: Compiler,
  node: Identifier | MemberExpression | OptionalMemberExpression | Calling,
): Expression {
  const reference = 'callee' in node ? compileCall(compiler, node) : compileLink(compiler, node);
  const { isEntry, script } = compiler;
  return isEntry && mayImport(script) ? operate(occurrenceOf(compiler, node), [reference], claim, 'claim') : reference;
}

const mayImport = oncePer(({ text }: Script): boolean => /\b(?:import|require)\b/.test(text));
