import * as vscode from 'vscode';
import { nameOf } from '../documents';
import { warn } from '../messages';
import { emptyState, reopen, toStored, type SavedState } from './saved-state';

type StateKey = keyof SavedState;

const { fs } = vscode.workspace;

async function digestOf(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** One robots file's saved state. It lies in files of the extension's storage, since a list is too large for a Memento. */
export class Store {
  readonly state: SavedState = { ...emptyState };
  private readonly unsaved = new Set<StateKey>();
  private writing = Promise.resolve();
  private hasWarned = false;

  private constructor(
    private readonly folder: vscode.Uri,
    private readonly about: vscode.Uri,
  ) {}

  static async open(storage: vscode.Uri, about: vscode.Uri): Promise<Store> {
    const store = new Store(vscode.Uri.joinPath(storage, 'tester', await digestOf(about.toString())), about);
    await Promise.all([store.read('input'), store.read('loaded'), store.read('view')]);
    return store;
  }

  /** Written at once, because a window can close at any moment. Changes during a write share the next one. */
  set<Changed extends StateKey>(part: Changed, value: SavedState[Changed]): void {
    this.state[part] = value;
    if (this.unsaved.has(part)) return;
    this.unsaved.add(part);
    this.writing = this.writing.then(() => this.write(part)).catch((error: unknown) => this.complain('saved', error));
  }

  get isEmpty(): boolean {
    const { input, loaded } = this.state;
    return (input.urls + input.agents).trim() === '' && loaded.rows.length === 0;
  }

  /** Resolves once it is written. */
  replace({ input, loaded, view }: SavedState): Promise<void> {
    this.set('input', input);
    this.set('loaded', loaded);
    this.set('view', view);
    return this.writing;
  }

  private file(name: string): vscode.Uri {
    return vscode.Uri.joinPath(this.folder, name);
  }

  private async read<Read extends StateKey>(part: Read): Promise<void> {
    const file = this.file(`${part}.json`);
    const bytes = await fs.readFile(file).then(undefined, () => undefined);
    const value = bytes && reopen(part, new TextDecoder().decode(bytes));
    if (value) this.state[part] = value;
    else if (bytes) {
      const copy = this.file(`${part}.unread-${Date.now()}.json`);
      await fs.rename(file, copy);
      this.complain('opened', `it is damaged or from a later release, and is kept as ${copy.fsPath}`);
    }
  }

  /** By way of a second file, so that a write that is cut short loses nothing. */
  private async write(part: StateKey): Promise<void> {
    this.unsaved.delete(part);
    const draft = this.file(`${part}.draft`);
    await fs.writeFile(draft, new TextEncoder().encode(toStored(this.state[part])));
    await fs.rename(draft, this.file(`${part}.json`), { overwrite: true });
  }

  private complain(verb: string, cause: unknown): void {
    if (!this.hasWarned)
      warn(`The URL tester's list for ${nameOf({ uri: this.about })} could not be ${verb}: ${String(cause)}`);
    this.hasWarned = true;
  }
}
