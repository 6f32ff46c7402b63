import { DidChangeWatchedFilesNotification, type Connection, type Disposable } from 'vscode-languageserver';
import type { OpenFile } from '../service';
import type { Abilities } from './client-abilities';

/** Asks the client to report the changes on disk that concern each open file. */
export class Watchers {
  private readonly byUri = new Map<string, Promise<Disposable | undefined>>();

  constructor(
    private readonly connection: Connection,
    private readonly abilities: Abilities,
  ) {}

  watch({ uri, watched: { folders, patterns } }: OpenFile): void {
    this.unwatch(uri);
    if (!this.abilities.watchesFiles || patterns.length === 0) return;
    // Without its slash, a drive means its working folder.
    const inFolders = folders.map((folder) =>
      this.abilities.watchesOutsideWorkspace ? { baseUri: folder.replace(/(?<!%3A)\/$/, ''), pattern: '**/*' } : '**/*',
    );
    const watchers = [...patterns, ...inFolders].map((globPattern) => ({ globPattern }));
    const registration = this.connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
    this.byUri.set(
      uri,
      registration.catch(() => undefined),
    );
  }

  unwatch(uri: string): void {
    void this.byUri.get(uri)?.then((watcher) => watcher?.dispose());
    this.byUri.delete(uri);
  }
}
