import { forgetValue } from '../../engine/forgetting';
import type { CallSite } from '../../engine/run';
import { isSeveral, type Unknown, type Value } from '../../engine/values';

/** How Nuxt and Next.js hand over a site's own settings. */
const givesSettings = /\buseRuntimeConfig$|^next\/config:default$/;

/** A call that is not followed. It may change its inputs, call them, or fail. */
export function callUnknown(callee: Value, inputs: readonly Value[], site: CallSite): Unknown {
  const causes = inputs.map((input) => (isSeveral(input) ? input.cause : input));
  const result = site.run.derive(site, 'call', [callee, ...causes]);
  if (callee.kind !== 'unknown' || !givesSettings.test(callee.key)) result.loaded ??= 'record';
  for (const input of [callee, ...inputs]) forgetValue(input, site, result);
  site.run.mayFail(site, result);
  return result;
}

/** A function that is followed. It gives undefined where it cannot be, as it does past `arity` inputs. */
export type Builtin<Owner = undefined> = readonly [
  arity: number,
  follow: (inputs: readonly Value[], site: CallSite, owner: Owner) => Value | undefined,
];

export function callBuiltin<Owner>(
  table: Readonly<Record<string, Builtin<Owner>>>,
  name: string,
  inputs: readonly Value[],
  site: CallSite,
  owner: Owner,
): Value | undefined {
  const [arity = -1, follow] = (Object.hasOwn(table, name) && table[name]) || [];
  return inputs.length <= arity ? follow?.(inputs, site, owner) : undefined;
}

/** Whether the value is, or lists, a promise whose work goes on later. */
export function isLate(value: Value): boolean {
  const isLatePromise = (one: Value): boolean => one.kind === 'promise' && one.isLate === true;
  return isLatePromise(value) || (value.kind === 'list' && value.items.some(isLatePromise));
}
