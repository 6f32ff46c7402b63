const root = 0;
/** No edge leads to the root, so its number is free to mean "no node". */
const none = 0;

/**
 * Lists of items under ASCII keys, compressed so that its size follows the number of keys. It is rebuilt on every edit,
 * so a node is a position in a few arrays and not an object. A node stands for the first `depth` characters of its key.
 */
export class Trie<Item> {
  private readonly keys: string[] = [''];
  private readonly depths: number[] = [0];
  /** The parent and the first character below it, as one number. */
  private readonly edges: number[] = [-1];
  private readonly lists: (Item[] | undefined)[] = [undefined];
  /** Nodes by a hash of their edge. */
  private readonly slots: number[];
  /** The lists that have more than one item. */
  private readonly crowded: Item[][] = [];
  private children: number[][] | undefined;

  /** A key adds at most two nodes, so the slots never fill up. */
  constructor(mostKeys: number) {
    this.slots = new Array<number>(2 ** Math.ceil(Math.log2(3 * mostKeys + 2))).fill(none);
  }

  add(key: string, item: Item): void {
    let node = root;
    for (let depth = 0; depth < key.length; depth = this.depths[node] as number) {
      const edge = edgeOf(node, key, depth);
      const next = this.slots[this.slotOf(edge)] as number;
      if (next === none) {
        node = this.addNode(key, key.length, edge);
        continue;
      }
      const shared = this.sharedDepth(next, depth + 1, key, 0);
      node = next;
      if (shared < (this.depths[next] as number)) {
        node = this.addNode(key, shared, edge);
        this.link(next, edgeOf(node, this.keys[next] as string, shared));
      }
    }
    const list = this.lists[node];
    if (!list) this.lists[node] = [item];
    else if (list.push(item) === 2) this.crowded.push(list);
  }

  sortLists(compare: (one: Item, other: Item) => number): void {
    for (const list of this.crowded) list.sort(compare);
  }

  /** Adds to `found` the lists whose key starts `text`. */
  collectPrefixes(text: string, found: Item[][]): void {
    if (this.lists[root]) found.push(this.lists[root]);
    this.walk(text, 0, found);
  }

  /** Adds to `found` a list for each place where its key occurs in `text`. Returns the characters compared. */
  collectOccurrences(text: string, found: Item[][]): number {
    let compared = 0;
    if (this.keys.length > 1)
      for (let from = 0; from < text.length; from++) compared += 1 + this.walk(text, from, found);
    return compared;
  }

  /** The lists whose key starts `text` or starts with it, shorter keys first. */
  *compatibleWith(text: string): Generator<Item[]> {
    let node = root;
    for (let depth = 0; depth < text.length; depth = this.depths[node] as number) {
      const list = this.lists[node];
      if (list) yield list;
      node = this.slots[this.slotOf(edgeOf(node, text, depth))] as number;
      if (
        node === none ||
        this.sharedDepth(node, depth + 1, text, 0) < Math.min(this.depths[node] as number, text.length)
      )
        return;
    }
    const pending = [node];
    for (const below of pending) {
      const list = this.lists[below];
      if (list) yield list;
      pending.push(...((this.children ??= this.listChildren())[below] ?? []));
    }
  }

  private walk(text: string, from: number, found: Item[][]): number {
    let depth = 0;
    for (let node = root; from + depth < text.length;) {
      node = this.slots[this.slotOf(edgeOf(node, text, from + depth))] as number;
      if (node === none) break;
      depth = this.sharedDepth(node, depth + 1, text, from);
      if (depth < (this.depths[node] as number)) break;
      const list = this.lists[node];
      if (list) found.push(list);
    }
    return depth;
  }

  /** How far the node's characters agree with `text` from `offset` on, given that the first `known` do. */
  private sharedDepth(node: number, known: number, text: string, offset: number): number {
    const limit = Math.min(this.depths[node] as number, text.length - offset);
    const key = this.keys[node] as string;
    let depth = known;
    while (depth < limit && key.charCodeAt(depth) === text.charCodeAt(offset + depth)) depth++;
    return depth;
  }

  /** The slot that holds the edge's node, or the free one where it belongs. */
  private slotOf(edge: number): number {
    const { slots, edges } = this;
    const mask = slots.length - 1;
    let slot = (Math.imul(edge, 0x9e3779b1) >>> 10) & mask;
    for (let node = slots[slot] as number; node !== none && edges[node] !== edge; node = slots[slot] as number)
      slot = (slot + 1) & mask;
    return slot;
  }

  private addNode(key: string, depth: number, edge: number): number {
    const node = this.keys.push(key) - 1;
    this.depths.push(depth);
    this.lists.push(undefined);
    this.link(node, edge);
    return node;
  }

  private link(node: number, edge: number): void {
    this.slots[this.slotOf(edge)] = node;
    this.edges[node] = edge;
  }

  private listChildren(): number[][] {
    const children = this.keys.map((): number[] => []);
    this.edges.forEach((edge, node) => children[edge >> 7]?.push(node));
    return children;
  }
}

function edgeOf(parent: number, text: string, at: number): number {
  return (parent << 7) | (text.charCodeAt(at) & 127);
}
