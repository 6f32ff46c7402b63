import * as vscode from 'vscode';
import type { UrlList } from '../../../server/src/protocol/lists';
import { readUrlList, setUrlList } from '../../../server/src/protocol/tester';
import { identify } from '../documents';
import type { Server } from '../server';
import type { SavedState } from './saved-state';
import type { Store } from './store';
import { Stores } from './stores';

interface Sent {
  urls: string;
  loaded: SavedState['loaded'];
  list: Promise<UrlList>;
}

/** Each robots file's list of URLs: what was typed, then what was loaded. The tester and the diff lens share it. */
export class TesterLists implements vscode.Disposable {
  readonly stores: Stores;
  /** What the server has. It forgets a list when the document closes. */
  private readonly sent = new Map<vscode.TextDocument, Sent>();
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the server has been given another list. */
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    storage: vscode.Uri,
  ) {
    this.stores = new Stores(storage);
    this.subscriptions = vscode.Disposable.from(
      this.stores,
      this.stores.onDidMove(() => this.changed.fire()),
      this.changed,
      server.onDidStart(() => this.sent.clear()),
      vscode.workspace.onDidCloseTextDocument((document) => this.sent.delete(document)),
    );
  }

  storeOf({ uri }: vscode.TextDocument): Promise<Store> {
    return this.stores.of(uri);
  }

  /** The document's list, once the server has it. It is the same object for as long as the list is the same. */
  async send(document: vscode.TextDocument): Promise<UrlList> {
    const { input, loaded } = (await this.storeOf(document)).state;
    const earlier = this.sent.get(document);
    if (earlier?.urls === input.urls && earlier.loaded === loaded) return earlier.list;
    const sent: Sent = {
      urls: input.urls,
      loaded,
      // One after the other, so that the server is left with the latest.
      list: Promise.allSettled([earlier?.list]).then(() => this.readAndSend(document, input.urls, loaded)),
    };
    this.sent.set(document, sent);
    sent.list.then(
      () => earlier && this.changed.fire(),
      () => this.sent.get(document) === sent && this.sent.delete(document),
    );
    return sent.list;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async readAndSend(document: vscode.TextDocument, text: string, loaded: UrlList): Promise<UrlList> {
    const read = await this.server.ask(readUrlList, { ...identify(document), text });
    const typed = 'refusal' in read ? { rows: [], notes: [], problems: [read.refusal] } : read;
    const rows = typed.rows.concat(loaded.rows);
    await this.server.ask(setUrlList, { ...identify(document), rows });
    return { rows, notes: typed.notes.concat(loaded.notes), problems: typed.problems.concat(loaded.problems) };
  }
}
