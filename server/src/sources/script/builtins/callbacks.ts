import { Thrown, type CallSite } from '../../engine/run';
import { hasEffects, isFilled, takeTurn } from '../../engine/unknown-loops';
import {
  constant,
  isSeveral,
  listOf,
  noReach,
  nothing,
  type Closure,
  type List,
  type Several,
  type Value,
} from '../../engine/values';
import { spreadOf } from '../semantics/conversions';
import { isTruthy } from '../semantics/questions';
import { isLate, type Builtin } from '../semantics/unknown-calls';
import { callFunction } from './globals';

/** The methods of arrays that take a function. */

/** With the lists among them opened. An unknown may be a list. */
export function flatten(items: readonly Value[], site: CallSite): Value[] {
  return items.flatMap((item): readonly Value[] => {
    if (isSeveral(item)) return [{ ...item, like: flatten(item.like, site) }];
    return (item.kind === 'list' && !item.isSet) || item.kind === 'unknown' ? spreadOf(item, site) : [item];
  });
}

/** One turn for all the items. Its result is repeated as they are. */
function applyToSeveral(several: Several, callback: Value, apply: (item: Value) => Value, site: CallSite): Several {
  const { cause } = several;
  const reach = callback.kind === 'closure' ? callback.reach() : noReach;
  // A function that only gives a value can be tried whether there are items or not.
  if (hasEffects(reach, site) && !isFilled(cause, cause.words ?? site.words, site.run)) return { ...several, like: [] };
  try {
    return { ...several, like: [takeTurn(several, reach, site, apply)] };
  } catch (error) {
    if (!(error instanceof Thrown) || isFilled(cause, cause.words ?? site.words, site.run)) throw error;
    return { ...several, like: [] };
  }
}

/** What the callback gives for each item, up to the first result for which `isLast` holds. Undefined if the list changes. */
function resultsOf(
  list: List,
  callback: Value,
  site: CallSite,
  isLast?: (result: Value) => boolean,
): Value[] | undefined {
  const items = [...list.items];
  const results: Value[] = [];
  let isCounted = true;
  for (const [at, item] of items.entries()) {
    // After an unknown number of items, the index is unknown too.
    isCounted &&= !isSeveral(item);
    const apply = (value: Value): Value =>
      callFunction(callback, [value, isCounted ? constant(at, site.span) : site.run.fresh(site), list], site);
    const result = isSeveral(item) ? applyToSeveral(item, callback, apply, site) : apply(item);
    results.push(result);
    if ((list as Value).kind !== 'list' || list.items.length !== items.length || list.items[at] !== item)
      return undefined;
    if (isLast?.(result)) break;
  }
  return results;
}

function mapping(finish: (results: Value[], list: List, site: CallSite) => Value): Builtin<List> {
  return [
    1,
    ([callback = nothing], site, list) => {
      const results = resultsOf(list, callback, site);
      const value = results && finish(results, list, site);
      // Nothing waits for the promises that are dropped.
      const all = results?.flatMap((result) => (isSeveral(result) ? result.like : result));
      return value && (isLate(value) || !all?.some(isLate)) ? value : undefined;
    },
  ];
}

function searching(sought: boolean, finish: (found: Value | undefined) => Value): Builtin<List> {
  return [
    1,
    ([callback = nothing], site, list) => {
      if (list.items.some(isSeveral)) return undefined;
      let isFound = false as boolean;
      const results = resultsOf(list, callback, site, (result) => (isFound = isTruthy(result, site) === sought));
      return results && !results.some(isLate)
        ? finish(isFound ? list.items[results.length - 1] : undefined)
        : undefined;
    },
  ];
}

function kept(results: readonly Value[], { items }: List, site: CallSite): Value[] {
  return items.flatMap((item, at): Value[] => {
    if (isSeveral(item))
      return [{ ...item, cause: site.run.fresh({ ...site, words: item.cause.words ?? '' }, [item.cause]) }];
    return isTruthy(results[at] ?? nothing, site) ? [item] : [];
  });
}

export const callbackMethods: Record<string, Builtin<List>> = {
  map: mapping(listOf),
  flatMap: mapping((results, _, site) => listOf(flatten(results, site))),
  filter: mapping((results, list, site) => listOf(kept(results, list, site))),
  forEach: mapping(() => nothing),
  some: searching(true, (found) => constant(found !== undefined)),
  every: searching(false, (found) => constant(found === undefined)),
  find: searching(true, (found) => found ?? nothing),
  reduce: [
    2,
    ([callback = nothing, start], site, list) => {
      if (!start || list.items.some(isSeveral)) return undefined;
      let sum = start;
      const step: Closure = {
        kind: 'closure',
        reach: () => noReach,
        call: (inputs) => (sum = callFunction(callback, [sum, ...inputs], site)),
      };
      return resultsOf(list, step, site) && sum;
    },
  ],
};
