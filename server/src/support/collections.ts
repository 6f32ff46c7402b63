/** The value under `key`, made and stored first if there is none. `undefined` is a value too. */
export function remembered<Key, Value>(
  map: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) map.set(key, (value = make()));
  return value as Value;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([item]) => item);
}

export function first<Item>(items: Iterable<Item>, accept: (item: Item) => boolean = () => true): Item | undefined {
  for (const item of items) if (accept(item)) return item;
  return undefined;
}

/** Computes on first use. */
export function once<Value>(compute: () => Value): () => Value {
  let computed: { value: Value } | undefined;
  return () => (computed ??= { value: compute() }).value;
}

/** Computes once for each key, for as long as the function that it returns is kept. */
export function memoized<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => remembered(values, key, () => compute(key));
}

/** As a base class, it has a subclass put its private fields on the given object. */
const Given = function (owner: object) {
  return owner;
} as unknown as new (owner: object) => object;

/** What was computed for an object, in a private field of it, which no copy or comparison sees. */
class Computed extends Given {
  readonly #values = new Map<unknown, unknown>();

  static for(owner: object): Map<unknown, unknown> {
    return (#values in owner ? owner : new Computed(owner)).#values;
  }
}

/**
 * For the top of a module: computes once for each owner, and forgets with it. A WeakMap there would keep each version of
 * a file until the next full collection, which costs typing memory and pauses.
 */
export function oncePer<Owner extends object, Value>(compute: (owner: Owner) => Value): (owner: Owner) => Value {
  const get = (owner: Owner): Value => remembered(Computed.for(owner), get, () => compute(owner)) as Value;
  return get;
}

/** Binary search: the index of the first item that is accepted, given that all later ones are. Else the length. */
export function firstWhere<Item>(items: readonly Item[], accept: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (accept(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function countIn<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
