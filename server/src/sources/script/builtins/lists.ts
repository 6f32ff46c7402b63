import type { CallSite } from '../../engine/run';
import { constantOf, knownText, textFrom } from '../../engine/text';
import {
  constant,
  isSeveral,
  listOf,
  nothing,
  type Closure,
  type List,
  type Unknown,
  type Value,
} from '../../engine/values';
import { asText, joinList, spreadOf } from '../semantics/conversions';
import { areEqual } from '../semantics/questions';
import { callBuiltin, callUnknown, type Builtin } from '../semantics/unknown-calls';
import { callbackMethods, flatten } from './callbacks';
import { withoutRepeats } from './globals';

/** The methods of arrays and sets. */

function changing(list: List, items: readonly Value[], { run }: CallSite): List {
  run.change(list);
  // In place, since a loop may be going through it.
  list.items.length = 0;
  for (const item of items) list.items.push(item);
  return list;
}

/** Only known strings are sorted. */
function sorted({ items }: List, { run }: CallSite): Value[] | undefined {
  const keyed = items.flatMap((item) => {
    const key = knownText(item);
    return key === undefined ? [] : { key, item };
  });
  run.budget.spend(items.length);
  if (keyed.length < items.length) return undefined;
  return keyed.sort((one, other) => Number(one.key > other.key) - Number(one.key < other.key)).map(({ item }) => item);
}

const includes: Builtin<List> = [
  1,
  ([sought = nothing], site, { items }) => {
    const several = items.find(isSeveral);
    // Each item is a question about an unknown, and too many would use up the budget.
    if (several || (items.length > 20 && !constantOf(sought))) return site.run.fresh(site, [several?.cause ?? sought]);
    site.run.budget.spend(items.length >> 3);
    return constant(items.some((item) => areEqual(sought, item, site)));
  },
];

const arrayMethods: Record<string, Builtin<List>> = {
  ...callbackMethods,
  push: [
    Infinity,
    (inputs, site, list) => {
      site.run.change(list);
      for (const input of inputs) list.items.push(input);
      return site.run.fresh(site);
    },
  ],
  unshift: [
    Infinity,
    (inputs, site, list) => {
      site.run.budget.spend(list.items.length >> 5);
      changing(list, [...inputs, ...list.items], site);
      return site.run.fresh(site);
    },
  ],
  concat: [Infinity, (inputs, site, list) => listOf([...spreadOf(list, site), ...flatten(inputs, site)])],
  flat: [0, (_, site, { items }) => listOf(flatten(items, site))],
  join: [
    1,
    ([by = nothing], site, { items }) =>
      joinList(items, by === nothing ? textFrom(',', site.span) : asText(by, site), site),
  ],
  includes,
  slice: [
    2,
    (inputs, site, list) => {
      const bounds = inputs.map((input) => constantOf(input)?.value);
      const isPlain =
        bounds.every((bound) => typeof bound === 'number') && (bounds.length === 0 || !list.items.some(isSeveral));
      return isPlain ? listOf(spreadOf(list, site).slice(...bounds)) : undefined;
    },
  ],
  sort: [
    0,
    (_, site, list) => {
      const items = sorted(list, site);
      return items && changing(list, items, site);
    },
  ],
  toSorted: [
    0,
    (_, site, list) => {
      const items = sorted(list, site);
      return items && listOf(items);
    },
  ],
};

const setMethods: Record<string, Builtin<List>> = {
  add: [1, (inputs, site, set) => changing(set, withoutRepeats([...set.items, ...inputs], site), site)],
  has: includes,
  // A set gives its callback the item again in place of an index.
  forEach: [
    1,
    ([callback = nothing], site, set) => {
      if (callback.kind !== 'closure') return undefined;
      const withItem: Closure = { ...callback, call: ([item = nothing], at) => callback.call([item, item, set], at) };
      return callBuiltin(callbackMethods, 'forEach', [withItem], site, set);
    },
  ],
};

/** What these do to an unknown is what they would do to a list. */
const ofAnyList = ['map', 'flatMap', 'filter', 'forEach'];

/** Undefined for a method of an unknown that is not followed. */
export function callListMethod(
  owner: List | Unknown,
  name: string,
  inputs: readonly Value[],
  site: CallSite,
): Value | undefined {
  if (owner.kind === 'unknown' && !ofAnyList.includes(name)) return undefined;
  if (owner.kind === 'unknown') site.run.mayFail(site, owner);
  const list = owner.kind === 'unknown' ? listOf(spreadOf(owner, site)) : owner;
  const isFollowed = name === 'push' || !inputs.some(isSeveral);
  const result = isFollowed ? callBuiltin(list.isSet ? setMethods : arrayMethods, name, inputs, site, list) : undefined;
  return result ?? callUnknown(list.items.find(isSeveral)?.cause ?? list, [list, ...inputs], site);
}
