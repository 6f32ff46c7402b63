import * as vscode from 'vscode';
import { withoutLinks } from '../../../server/src/protocol/names';
import { movedWith, nameOf } from '../documents';
import { findSources } from '../files/workspace-sources';
import { warn } from '../messages';
import { joined } from './saved-state';
import { Store } from './store';

/** Each robots file's saved state, which follows the file when it is moved in the editor. */
export class Stores implements vscode.Disposable {
  private readonly opened = new Map<string, Promise<Store>>();
  private readonly moved = new vscode.EventEmitter<void>();
  readonly onDidMove = this.moved.event;
  private moving = Promise.resolve();
  /** Renames onto a name that had a list, by the rename that undoes each: whether the two lists changed places. */
  private readonly clashes = new Map<string, boolean>();
  private readonly subscriptions = vscode.Disposable.from(
    this.moved,
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files)
        this.moving = this.moving
          .then(() => this.follow(oldUri, newUri))
          .catch((error: unknown) => warn(`The URL tester's list could not be moved: ${String(error)}`));
    }),
  );

  constructor(private readonly storage: vscode.Uri) {}

  async of(uri: vscode.Uri): Promise<Store> {
    await this.moving;
    return this.open(uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private open(uri: vscode.Uri): Promise<Store> {
    const store = this.opened.get(uri.toString()) ?? Store.open(this.storage, uri);
    this.opened.set(uri.toString(), store);
    return store;
  }

  /** A folder is reported without its files, and a store's name does not tell whose it is. */
  private async follow(from: vscode.Uri, to: vscode.Uri): Promise<void> {
    const stat = await vscode.workspace.fs.stat(to).then(undefined, () => undefined);
    const found = stat && stat.type & vscode.FileType.Directory ? await findSources(to) : [to];
    const known = [...this.opened.keys()].flatMap((uri) => movedWith(vscode.Uri.parse(uri), from, to) ?? []);
    for (const file of new Map([...found, ...known].map((uri) => [uri.toString(), uri])).values()) {
      const old = movedWith(file, to, from);
      if (old) await this.move(old, file);
    }
  }

  /** The two names exchange what they have, so nothing is lost, and undoing the rename puts both back. */
  private async move(from: vscode.Uri, to: vscode.Uri): Promise<void> {
    const [source, target] = await Promise.all([this.open(from), this.open(to)]);
    const keyOf = (...uris: vscode.Uri[]): string => uris.join(' ');
    const undone = this.clashes.get(keyOf(from, to));
    this.clashes.delete(keyOf(from, to));
    const isClash = undone === undefined && !target.isEmpty;
    if (isClash) this.clashes.set(keyOf(to, from), !source.isEmpty);
    if (undone === false || source.isEmpty) return;
    const displaced = { ...target.state };
    await target.replace(source.state);
    await source.replace(displaced);
    this.moved.fire();
    if (!isClash) return;
    const message = `${nameOf({ uri: to })} already had a list in the URL tester. It is now kept under the old name, ${nameOf({ uri: from })}.`;
    void vscode.window.showInformationMessage(withoutLinks(message), 'Join the two lists').then(async (isWanted) => {
      if (isWanted) await target.replace(joined(target.state, source.state));
      if (isWanted) this.moved.fire();
    });
  }
}
