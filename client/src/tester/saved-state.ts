import type { UrlList } from '../../../server/src/protocol/lists';

/**
 * What the tester keeps for one robots file. This is a stored format: every later release must open it whole.
 * Add keys freely. To rename or reshape one, raise the version and convert the older form in `reopen`.
 */

const version = 1;

/** `row` is an index into the list, so that sorting and filtering do not move it. */
export interface CellPosition {
  row: number;
  column: number;
}

export interface View {
  blockedOnly: boolean;
  changedOnly: boolean;
  undecidedOnly: boolean;
  /** A number is a crawler's column. Null keeps the list's own order. */
  sort: { by: 'url' | 'count' | number; isReversed: boolean } | null;
  /** The selection spans from the anchor to the cursor. */
  cursor: CellPosition;
  anchor: CellPosition;
  /** The first row in sight, counted among those shown. */
  top: number;
}

/** Each part has a file of its own, so that scrolling does not write a long list again. */
export interface SavedState {
  input: { urls: string; agents: string };
  loaded: UrlList & { name: string };
  view: View;
}

export const emptyState: SavedState = {
  input: { urls: '', agents: '' },
  loaded: { name: '', rows: [], notes: [], problems: [] },
  view: {
    blockedOnly: false,
    changedOnly: false,
    undecidedOnly: false,
    sort: null,
    cursor: { row: 0, column: 0 },
    anchor: { row: 0, column: 0 },
    top: 0,
  },
};

export function toStored(value: object): string {
  return JSON.stringify({ version, value });
}

/** Keys that this release does not know are kept. Undefined for a damaged text, or one in a later format. */
export function reopen<Part extends keyof SavedState>(part: Part, text: string): SavedState[Part] | undefined {
  try {
    const stored = JSON.parse(text) as { version: unknown; value: Partial<SavedState[Part]> };
    return stored.version === version ? { ...emptyState[part], ...stored.value } : undefined;
  } catch {
    return undefined;
  }
}

/** The URLs of both. A loaded list that both have is taken once, since its traffic would else count twice. */
export function joined(own: SavedState, other: SavedState): SavedState {
  const lines = new Set(own.input.urls.split('\n'));
  const urls = [own.input.urls, ...other.input.urls.split('\n').filter((line) => !lines.has(line))];
  const loaded = own.loaded.name === other.loaded.name ? [own.loaded] : [own.loaded, other.loaded];
  return {
    view: own.view,
    input: { urls: urls.filter(Boolean).join('\n'), agents: own.input.agents || other.input.agents },
    loaded: {
      name: loaded.flatMap(({ name }) => name || []).join(' and '),
      rows: loaded.flatMap(({ rows }) => rows),
      notes: loaded.flatMap(({ notes }) => notes),
      problems: loaded.flatMap(({ problems }) => problems),
    },
  };
}
