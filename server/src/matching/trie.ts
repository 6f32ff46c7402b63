/** A node stands for the first `depth` characters of `key`. Its children are a linked list. */
class Node<Item> {
  items: Item[] | undefined = undefined;
  child: Node<Item> | undefined = undefined;
  sibling: Node<Item> | undefined = undefined;
  /** The search that last reported it. */
  lastSearch = 0;

  constructor(
    readonly key: string,
    public depth: number,
    readonly code: number,
  ) {}
}

/** Lists of items under ASCII keys, compressed so that its size follows the number of keys. */
export class Trie<Item> {
  private readonly root = new Node<Item>('', 0, 0);
  /** The root's children by character, since a search inside a text starts here at every position. */
  private readonly starts = new Array<Node<Item> | undefined>(128).fill(undefined);
  /** The lists that have more than one item. */
  private readonly crowded: Item[][] = [];
  private searches = 0;

  add(key: string, item: Item): void {
    let node = this.root;
    while (node.depth < key.length) {
      const code = key.charCodeAt(node.depth);
      let next = this.childOf(node, code);
      if (!next) {
        next = new Node(key, key.length, code);
        next.sibling = node.child;
        node.child = next;
        if (node === this.root) this.starts[code] = next;
      } else {
        const limit = Math.min(next.depth, key.length);
        let shared = node.depth + 1;
        while (shared < limit && key.charCodeAt(shared) === next.key.charCodeAt(shared)) shared++;
        if (shared < next.depth) split(next, shared);
      }
      node = next;
    }
    if (!node.items) node.items = [item];
    else if (node.items.push(item) === 2) this.crowded.push(node.items);
  }

  sortLists(compare: (one: Item, other: Item) => number): void {
    for (const items of this.crowded) items.sort(compare);
  }

  /** Adds to `lists` those whose key starts `text`. */
  collectPrefixes(text: string, lists: Item[][]): void {
    if (this.root.items) lists.push(this.root.items);
    this.walk(text, 0, lists, ++this.searches);
  }

  /** Adds to `lists` those whose key occurs in `text`, each once. Returns the number of characters compared. */
  collectOccurrences(text: string, lists: Item[][]): number {
    if (!this.root.child) return 0;
    const search = ++this.searches;
    let compared = text.length;
    for (let from = 0; from < text.length; from++) {
      if (this.starts[text.charCodeAt(from)]) compared += this.walk(text, from, lists, search);
    }
    return compared;
  }

  /** The lists whose key starts `text` or starts with it, shorter keys first. */
  *compatibleWith(text: string): Generator<Item[]> {
    let node: Node<Item> | undefined = this.root;
    while (node && node.depth < text.length) {
      if (node.items) yield node.items;
      node = this.childOf(node, text.charCodeAt(node.depth));
      if (node && !text.startsWith(node.key.slice(0, Math.min(node.depth, text.length)))) return;
    }
    const pending = node ? [node] : [];
    for (const below of pending) {
      if (below.items) yield below.items;
      for (let child = below.child; child; child = child.sibling) pending.push(child);
    }
  }

  private childOf(node: Node<Item>, code: number): Node<Item> | undefined {
    if (node === this.root) return this.starts[code];
    let child = node.child;
    while (child && child.code !== code) child = child.sibling;
    return child;
  }

  private walk(text: string, from: number, lists: Item[][], search: number): number {
    let node = this.root;
    while (from + node.depth < text.length) {
      const next = this.childOf(node, text.charCodeAt(from + node.depth));
      if (!next || from + next.depth > text.length) break;
      for (let at = node.depth + 1; at < next.depth; at++) {
        if (text.charCodeAt(from + at) !== next.key.charCodeAt(at)) return at;
      }
      node = next;
      if (node.items && node.lastSearch !== search) {
        node.lastSearch = search;
        lists.push(node.items);
      }
    }
    return node.depth;
  }
}

/** Ends `node` at `depth` and moves what it held to a new child. */
function split<Item>(node: Node<Item>, depth: number): void {
  const rest = new Node<Item>(node.key, node.depth, node.key.charCodeAt(depth));
  rest.items = node.items;
  rest.child = node.child;
  node.depth = depth;
  node.items = undefined;
  node.child = rest;
}
