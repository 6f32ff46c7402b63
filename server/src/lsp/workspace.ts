import {
  DidChangeConfigurationNotification,
  TextDocuments,
  type Connection,
  type InitializeParams,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { learned } from '../protocol/learned';
import { service, type Host, type OpenFile } from '../service';
import { pathBelow } from '../support/uris';
import type { Abilities } from './client-abilities';
import { Watchers } from './watchers';

const section = 'robotsTxt';

export interface Listener {
  changed(uri: string, cause: 'edit' | 'background'): void;
  closed(uri: string): void;
}

/** The open files, their settings, and the changes on disk that concern them. */
export class Workspace {
  readonly documents = new TextDocuments(TextDocument);
  private readonly files = new Map<string, OpenFile>();
  private readonly watchers: Watchers;
  private folders: string[];
  /** From a client that sends its settings and cannot be asked for them. */
  private sentSettings: unknown;

  constructor(
    private readonly connection: Connection,
    { workspaceFolders, rootUri, initializationOptions, capabilities }: InitializeParams,
    readonly abilities: Abilities,
    readonly host: Host,
    private readonly listener: Listener,
  ) {
    this.folders = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : rootUri ? [rootUri] : [];
    this.sentSettings = (initializationOptions as Record<string, unknown> | undefined)?.[section];
    this.watchers = new Watchers(connection, abilities);
    this.listen();
    connection.onInitialized(() => {
      if (abilities.registersConfiguration)
        void connection.client.register(DidChangeConfigurationNotification.type, { section }).catch(() => undefined);
      if (!capabilities.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        this.folders = this.folders
          .filter((folder) => !removed.some(({ uri }) => uri === folder))
          .concat(added.map(({ uri }) => uri));
        this.configureAll();
      });
    });
  }

  file(uri: string): OpenFile | undefined {
    return this.files.get(uri);
  }

  private listen(): void {
    const { documents, connection } = this;
    documents.onDidOpen(({ document }) => this.open(document));
    documents.onDidChangeContent(({ document: { uri } }) => {
      this.files.get(uri)?.edited();
      this.listener.changed(uri, 'edit');
    });
    documents.onDidSave(({ document }) => this.changedOnDisk([document.uri]));
    documents.onDidClose(({ document: { uri } }) => {
      this.close(uri);
      this.listener.closed(uri);
    });
    documents.listen(connection);

    connection.onDidChangeConfiguration(({ settings }) => {
      this.sentSettings = (settings as Record<string, unknown> | null)?.[section] ?? this.sentSettings;
      this.configureAll();
    });
    connection.onDidChangeWatchedFiles(({ changes }) => this.changedOnDisk(changes.map(({ uri }) => uri)));
  }

  private open(document: TextDocument): void {
    const { uri } = document;
    this.close(uri);
    const file: OpenFile = service.open(this.host, uri, () => document.getText(), {
      logFault: (what, error) =>
        this.connection.console.error(`${what} failed: ${error instanceof Error ? error.stack : String(error)}`),
      onConfigured: () => this.files.get(uri) === file && this.watchers.watch(file),
      onLearned: () => this.files.get(uri) === file && this.announce(uri),
    });
    this.files.set(uri, file);
    this.configure(file);
  }

  private announce(uri: string): void {
    this.listener.changed(uri, 'background');
    if (this.abilities.isOwnClient) this.connection.sendNotification(learned, { uri }).catch(() => undefined);
  }

  private changedOnDisk(uris: string[]): void {
    for (const file of this.files.values()) if (file.changedOnDisk(uris)) this.announce(file.uri);
  }

  private configureAll(): void {
    for (const file of this.files.values()) this.configure(file);
  }

  private configure(file: OpenFile): void {
    const { host, folders, abilities } = this;
    const asked: Promise<unknown> = abilities.givesConfiguration
      ? this.connection.workspace.getConfiguration({ scopeUri: file.uri, section }).catch(() => undefined)
      : Promise.resolve();
    const [folder] = folders
      .filter((each) => pathBelow(each, file.uri) !== undefined)
      .sort((one, other) => other.length - one.length);
    const confinedTo = abilities.isTrusted ? undefined : folders;
    file.configure(asked.then((settings) => ({ host, folder, confinedTo, settings: settings ?? this.sentSettings })));
  }

  private close(uri: string): void {
    this.files.get(uri)?.close();
    this.files.delete(uri);
    this.watchers.unwatch(uri);
  }
}
