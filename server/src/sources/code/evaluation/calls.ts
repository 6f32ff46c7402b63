import type { CallExpression, NewExpression, OptionalCallExpression } from '@babel/types';
import { Refusal } from '../../../support/refusal';
import { callGlobal } from '../builtins/globals';
import { callListMethod } from '../builtins/lists';
import { callTextMethod } from '../builtins/strings';
import { meanings, namedAs } from '../values/questions';
import { constantOf } from '../values/text';
import { type Closure, isSeveral, type Known, listOf, nothing, type Value } from '../values/values';
import { bind, setVariable } from './bindings';
import { itemsOf } from './collections';
import { escape } from './escapes';
import { chained, evaluate, keyOf } from './expressions';
import { awaits } from './late-calls';
import { memberAt } from './members';
import { withMeaningOfName } from './named-tests';
import { bare, nameOf } from './nodes';
import type { Run, CallSite } from './run';
import type { Scope } from './scope';
import { executeAll } from './statements';

const deepestCall = 40;
/** How Nuxt and Next.js hand over a site's own settings. */
const givesSettings = /\buseRuntimeConfig$|^next\/config:default$/;

export function awaited(value: Value, run: Run): Value {
  return run.each(value, (known) => (known.kind === 'promise' ? awaited(known.value, run) : known));
}

function callClosure(closure: Closure, inputs: readonly Value[], site: CallSite, owner?: Known): Value {
  const { run } = site;
  const { node } = closure;
  if (++run.depth > deepestCall) throw new Refusal(`the calls in ${site.label} never end, or nest too deeply`);
  const scope = closure.scope.child(true);
  if (node.type !== 'ArrowFunctionExpression') {
    setVariable('this', owner ?? nothing, scope, scope, site);
    setVariable('arguments', listOf(inputs), scope, scope, site);
  }
  if (node.type === 'FunctionExpression' && node.id) setVariable(node.id.name, closure, scope, scope, site);
  node.params.forEach((parameter, index) => {
    if (parameter.type === 'RestElement') bind(parameter.argument, listOf(inputs.slice(index)), scope, scope);
    else bind(parameter, inputs[index] ?? nothing, scope, scope);
  });
  const value =
    node.body.type === 'BlockStatement'
      ? run.each(executeAll(node.body.body, scope), (ending) => (typeof ending === 'object' ? ending.returns : nothing))
      : evaluate(node.body, scope);
  run.depth--;
  if (node.async && awaits(node.body)) run.deferrals++;
  return node.async ? { kind: 'promise', value } : value;
}

export function callUnknown(callee: Known, inputs: readonly Value[], site: CallSite): Value {
  const { run } = site;
  const result = run.derive(site, 'call', [callee, ...inputs]);
  if (callee.kind !== 'unknown' || !givesSettings.test(callee.key)) result.loaded ??= 'record';
  for (const input of [callee, ...inputs]) escape(input, site, result);
  run.mayFail(site, result);
  return result;
}

export function call(callees: Value, inputs: readonly Value[], site: CallSite, owner?: Known): Value {
  return site.run.each(callees, (callee) => {
    if (callee.kind === 'closure' && !callee.node.generator) return callClosure(callee, inputs, site, owner);
    const known = callee.kind === 'unknown' ? callGlobal(callee, inputs, site) : undefined;
    if (!known && owner) escape(owner, site);
    return known ?? callUnknown(callee, inputs, site);
  });
}

/** Tests such as `host.includes('staging')` may say which side is production. */
function noteMeaning(result: Value, owner: Known, name: string, input: Value | undefined): void {
  if (owner.kind !== 'unknown' || !/^(?:includes|startsWith|endsWith)$/.test(name)) return;
  const value = input && 'kind' in input ? constantOf(input)?.value : undefined;
  if ('key' in result && typeof value === 'string')
    meanings.set(result, { kind: 'contains', ...namedAs(owner), value });
}

function callMethod(owner: Known, key: Known, inputs: readonly Value[], site: CallSite): Value {
  const name = String(constantOf(key)?.value);
  let result: Value | undefined;
  if (owner.kind === 'text') result = callTextMethod(owner, name, inputs, site);
  else if (owner.kind === 'list' || owner.kind === 'unknown') result = callListMethod(owner, name, inputs, site);
  else if (owner.kind === 'dictionary' && name === 'toString' && !owner.lost) result = owner.text;
  else if (owner.kind === 'promise' && name === 'then' && inputs.length === 1 && inputs[0]) {
    site.run.deferrals++;
    result = { kind: 'promise', value: call(inputs[0], [awaited(owner, site.run)], site) };
  }
  result ??= call(memberAt(owner, key, site), inputs, site, owner);
  if (owner.kind === 'unknown' && owner.hasLines && 'key' in result) result = { ...result, hasLines: true };
  noteMeaning(result, owner, name, inputs[0]);
  return result;
}

export function evaluateCall(node: CallExpression | OptionalCallExpression | NewExpression, scope: Scope): Value {
  const { run } = scope;
  const site = scope.siteOf(node);
  const callee = bare(node.callee);
  const isPush = callee.type === 'MemberExpression' && !callee.computed && nameOf(callee.property) === 'push';
  const withInputs = (target: Known, next: (inputs: readonly Value[]) => Value): Value =>
    run.each(itemsOf(node.arguments, scope), (items) =>
      items.some(isSeveral) && !(target.kind === 'list' && isPush)
        ? callUnknown(target, [listOf(items), ...items.filter(isSeveral).map(({ cause }) => cause)], site)
        : next(items as Value[]),
    );
  if (callee.type === 'Import' || (callee.type === 'Identifier' && callee.name === 'require' && !scope.find('require')))
    return withInputs(nothing, ([specifier = nothing]) =>
      run.modules.require(specifier, scope, site, callee.type === 'Import'),
    );
  if (
    node.type !== 'NewExpression' &&
    (callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression')
  )
    return chained(callee, evaluate(callee.object, scope), scope, (owner) =>
      run.each(keyOf(callee, scope), (key) => withInputs(owner, (inputs) => callMethod(owner, key, inputs, site))),
    );
  const result = chained(node, evaluate(callee, scope), scope, (target) =>
    withInputs(target, (inputs) =>
      node.type === 'NewExpression' && target.kind !== 'unknown'
        ? callUnknown(target, inputs, site)
        : call(target, inputs, site),
    ),
  );
  return callee.type === 'Identifier' ? withMeaningOfName(callee.name, result, site) : result;
}
