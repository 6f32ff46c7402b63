import { standsAt } from './glob';

/** The keys that start alike, as far as some look-up has needed them told apart. */
interface TrieNode<Item> {
  /** The position of the first of its keys, which are chained through `Trie.next`. `none` once the node is opened. */
  head: number;
  size: number;
  /** How many characters its keys share. Until it is opened, how many they are known to share. */
  depth: number;
  /** One of its keys. */
  key: string;
  /** The items whose key ends here. */
  list: Item[] | undefined;
  /** The code of the character that leads to it. */
  code: number;
  firstChild: TrieNode<Item> | undefined;
  nextSibling: TrieNode<Item> | undefined;
  /** The children by their code, where there are many. */
  table: (TrieNode<Item> | undefined)[] | undefined;
}

/** With more keys than this below a node, a table finds a child faster than a scan does. */
const mostScanned = 12;

const none = -1;

function closedNode<Item>(depth: number, code: number, nextSibling?: TrieNode<Item>): TrieNode<Item> {
  return {
    head: none,
    size: 0,
    depth,
    key: '',
    list: undefined,
    code,
    firstChild: undefined,
    nextSibling,
    table: undefined,
  };
}

function childAt<Item>(node: TrieNode<Item>, code: number): TrieNode<Item> | undefined {
  if (node.table) return node.table[code & 127];
  let child = node.firstChild;
  while (child && child.code !== code) child = child.nextSibling;
  return child;
}

function childFor<Item>(node: TrieNode<Item>, code: number): TrieNode<Item> {
  const known = childAt(node, code);
  if (known) return known;
  node.firstChild = closedNode(node.depth + 1, code, node.firstChild);
  if (node.table) node.table[code & 127] = node.firstChild;
  return node.firstChild;
}

/** Takes the lists that a look-up finds. An array will do. */
export interface Collector<Item> {
  push(list: Item[]): unknown;
}

/**
 * Sorted lists of items under ASCII keys. A branch is built when a look-up first enters it, so a few verdicts from a
 * large file cost little. A look-up reads only the characters at which keys part, and compares a key where it ends.
 */
export class Trie<Item> {
  private readonly root: TrieNode<Item> | undefined;
  /** For each key, the position of the next one in its node. A chain costs no array for each node. */
  private readonly next: number[];

  /** `keys` has the key of each item. */
  constructor(
    private readonly items: readonly Item[],
    private readonly keys: readonly string[],
    private readonly compare: (one: Item, other: Item) => number = () => 0,
    /** This few keys are not told apart: their items are one list, for the caller to sift. That spares most nodes. */
    private readonly mostLumped = 0,
  ) {
    this.next = keys.map((_, at) => at - 1);
    if (keys.length === 0) return;
    this.root = closedNode(0, 0);
    this.root.head = keys.length - 1;
    this.root.size = keys.length;
  }

  /** Adds to `found` the lists whose key starts `text`. Returns the nodes visited. */
  collectPrefixes(text: string, found: Collector<Item>): number {
    return this.walk(this.root, text, 0, found);
  }

  /** Adds to `found` a list for each place where its key occurs in `text`. Returns the nodes visited. */
  collectOccurrences(text: string, found: Collector<Item>): number {
    if (!this.root) return 0;
    const root = this.opened(this.root);
    const only = root.depth > 0 ? root.key.charAt(0) : undefined;
    let visited = 0;
    if (only) {
      // All keys start alike, and a search finds those few places faster than a loop does.
      for (let from = text.indexOf(only); from >= 0; from = text.indexOf(only, from + 1))
        visited += this.walk(root, text, from, found);
    } else {
      for (let from = 0; from < text.length; from++) {
        const child = childAt(root, text.charCodeAt(from));
        if (child) visited += this.walk(child, text, from, found);
      }
    }
    return visited;
  }

  /** The lists whose key starts `text` or starts with it, shorter keys first. */
  *compatibleWith(text: string): Generator<Item[]> {
    let node = this.root;
    while (node && this.opened(node).depth < text.length) {
      if (node.list && text.startsWith(node.key)) yield node.list;
      node = childAt(node, text.charCodeAt(node.depth));
    }
    const pending = node?.key.startsWith(text) ? [node] : [];
    for (const below of pending) {
      const { list, firstChild } = this.opened(below);
      if (list) yield list;
      for (let child = firstChild; child; child = child.nextSibling) pending.push(child);
    }
  }

  private walk(start: TrieNode<Item> | undefined, text: string, from: number, found: Collector<Item>): number {
    let visited = 0;
    for (let node = start; node; visited++) {
      const next = from + this.opened(node).depth;
      if (next > text.length) break;
      if (node.list) {
        if (!standsAt(text, from, node.key)) break;
        found.push(node.list);
      }
      node = next < text.length ? childAt(node, text.charCodeAt(next)) : undefined;
    }
    return visited;
  }

  private opened(node: TrieNode<Item>): TrieNode<Item> {
    if (node.head !== none) this.open(node);
    return node;
  }

  /** Hands each key that goes on to a child, and lists the items of those that end here. */
  private open(node: TrieNode<Item>): void {
    const { keys, items, next } = this;
    if (node.size <= this.mostLumped) return this.lump(node);
    node.key = keys[node.head] as string;
    const depth = (node.depth = node.size === 1 ? node.key.length : this.sharedDepth(node));
    if (node.size > mostScanned) node.table = new Array<TrieNode<Item> | undefined>(128);
    for (let member = node.head; member !== none; member = node.head) {
      node.head = next[member] as number;
      const key = keys[member] as string;
      if (key.length > depth) {
        const child = childFor(node, key.charCodeAt(depth));
        next[member] = child.head;
        child.head = member;
        child.size++;
      } else if (node.list) node.list.push(items[member] as Item);
      else {
        node.key = key;
        node.list = [items[member] as Item];
      }
    }
    if (node.list && node.list.length > 1) node.list.sort(this.compare);
  }

  /** Sorts by insertion, which for so few is several times faster than `sort`. */
  private lump(node: TrieNode<Item>): void {
    const list = (node.list = new Array<Item>(node.size));
    for (let filled = 0; node.head !== none; node.head = this.next[node.head] as number) {
      const item = this.items[node.head] as Item;
      let at = filled++;
      for (; at > 0 && this.compare(list[at - 1] as Item, item) > 0; at--) list[at] = list[at - 1] as Item;
      list[at] = item;
    }
  }

  private sharedDepth({ head, key: first, depth: known }: TrieNode<Item>): number {
    const { keys, next } = this;
    for (let depth = known; depth < first.length; depth++) {
      const code = first.charCodeAt(depth);
      for (let member = next[head] as number; member !== none; member = next[member] as number) {
        const key = keys[member] as string;
        if (depth >= key.length || key.charCodeAt(depth) !== code) return depth;
      }
    }
    return first.length;
  }
}
