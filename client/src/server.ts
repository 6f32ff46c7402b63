import * as vscode from 'vscode';
import {
  State,
  TextDocumentSyncKind,
  type BaseLanguageClient,
  type DynamicFeature,
  type LanguageClientOptions,
  type NotificationType,
  type RequestType,
} from 'vscode-languageclient';
import { readFile, readFolder } from '../../server/src/protocol/files';
import { learned } from '../../server/src/protocol/learned';
import type { InitializationOptions } from '../../server/src/protocol/names';
import { isRobots, robotsSelector, textSelector } from './documents';
import { EarlyDiagnostics } from './early-diagnostics';
import { listForServer, readForServer } from './files/for-server';
import { Latest } from './latest';

export type ClientFactory = (options: LanguageClientOptions) => BaseLanguageClient;

type LensRewriter = (
  document: vscode.TextDocument,
  lenses: vscode.CodeLens[],
  token: vscode.CancellationToken,
) => Promise<vscode.CodeLens[]>;

/** A second formatter or outline in a generator would get in the way of the TypeScript tooling. */
function leaveCodeToItsOwnTools(client: BaseLanguageClient): void {
  const features: Pick<DynamicFeature<unknown>, 'initialize'>[] = [
    client.getFeature('textDocument/formatting'),
    client.getFeature('textDocument/rangeFormatting'),
    client.getFeature('textDocument/documentSymbol'),
    client.getFeature('textDocument/documentHighlight'),
    client.getFeature('textDocument/documentLink'),
    client.getFeature('textDocument/foldingRange'),
  ];
  for (const feature of features) {
    const initialize = feature.initialize.bind(feature);
    feature.initialize = (capabilities) => initialize(capabilities, textSelector);
  }
}

/** For one file of another language, only what concerns its strings. A selector for all such files would send every keystroke. */
function registerFor(client: BaseLanguageClient, uri: vscode.Uri): void {
  const { capabilities = {} } = client.initializeResult ?? {};
  const documentSelector = [
    { scheme: uri.scheme, pattern: uri.fsPath.replaceAll('\\', '/').replace(/[[\]{}()*]/g, '?') },
  ];
  const features: [Pick<DynamicFeature<object>, 'register'>, unknown?][] = [
    [client.getFeature('textDocument/didOpen')],
    [client.getFeature('textDocument/didChange'), { syncKind: TextDocumentSyncKind.Incremental }],
    [client.getFeature('textDocument/didSave')],
    [client.getFeature('textDocument/didClose')],
    [client.getFeature('textDocument/hover')],
    [client.getFeature('textDocument/completion')],
    [client.getFeature('textDocument/codeLens')],
    [client.getFeature('textDocument/codeAction'), capabilities.codeActionProvider],
    [client.getFeature('textDocument/diagnostic'), capabilities.diagnosticProvider],
  ];
  for (const [feature, options] of features)
    feature.register({ id: uri.toString(), registerOptions: { ...(options as object), documentSelector } });
}

/** The language server. It starts with the first file or command that needs it, and again after a crash. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel('Robots Lens', { log: true });
  private readonly lensRewriters: LensRewriter[] = [];
  private readonly client: BaseLanguageClient;
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private readonly learned = new vscode.EventEmitter<{ uri: string }>();
  /** Answers may have changed without an edit, as when robots-lens.json or a generator's import did. */
  readonly onDidLearn = this.learned.event;
  private readonly subscriptions: vscode.Disposable;
  /** The files of other languages that the running server is told of. */
  private readonly followed = new Set<string>();

  constructor(createClient: ClientFactory) {
    const initializationOptions = (): InitializationOptions => ({
      isRobotsLensClient: true,
      checkLink: 'command:robotsTxt.explainCheck?%22{code}%22',
      isTrusted: vscode.workspace.isTrusted,
    });
    const early = new EarlyDiagnostics();
    this.client = createClient({
      documentSelector: robotsSelector,
      outputChannel: this.log,
      initializationOptions,
      middleware: {
        provideDiagnostics: early.provideDiagnostics,
        provideCodeLenses: async (document, token, next) => {
          let lenses = (await next(document, token)) ?? [];
          for (const rewrite of this.lensRewriters) lenses = await rewrite(document, lenses, token);
          return lenses;
        },
      },
    });
    leaveCodeToItsOwnTools(this.client);
    const startFor = (document: vscode.TextDocument): void => void (isRobots(document) && this.client.start());
    this.subscriptions = vscode.Disposable.from(
      early,
      this.started,
      this.learned,
      this.on(learned, (about) => this.learned.fire(about)),
      this.client.onRequest(readFile.method, readForServer),
      this.client.onRequest(readFolder.method, listForServer),
      this.client.onDidChangeState(({ newState }) =>
        newState === State.Running ? this.started.fire() : this.followed.clear(),
      ),
      vscode.workspace.onDidOpenTextDocument(startFor),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.client.isRunning() && this.restart()),
    );
    vscode.workspace.textDocuments.forEach(startFor);
    early.show(this.client).catch((error) => this.log.warn(String(error)));
  }

  async ask<Params, Result>(
    { method }: RequestType<Params, Result, void>,
    params: NoInfer<Params>,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    await this.client.start();
    return token
      ? this.client.sendRequest<Result>(method, params, token)
      : this.client.sendRequest<Result>(method, params);
  }

  /** Gives a file the server's features although its name does not select it. */
  async follow(uri: vscode.Uri): Promise<void> {
    await this.client.start();
    if (!this.followed.has(uri.toString())) registerFor(this.client, uri);
    this.followed.add(uri.toString());
  }

  announce(uri: vscode.Uri): void {
    this.learned.fire({ uri: uri.toString() });
  }

  on<Params>({ method }: NotificationType<Params>, handler: (params: Params) => void): vscode.Disposable {
    return this.client.onNotification(method, handler);
  }

  /** Lets the client put what only it knows, such as the cursor, into the rows of the server's lenses. */
  rewriteLenses(rewrite: LensRewriter): void {
    this.lensRewriters.push(rewrite);
  }

  refreshLenses(): void {
    for (const { document } of vscode.window.visibleTextEditors)
      this.client.getFeature('textDocument/codeLens').getProvider(document)?.onDidChangeCodeLensEmitter.fire();
  }

  /** For requests that follow the user's typing. A failure is logged, not shown. */
  latest(): Latest {
    return new Latest((error) => this.log.warn(String(error)));
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.client.start();
  }

  async stop(): Promise<void> {
    // A server that hangs is ended all the same, and reported in the log.
    if (this.client.isRunning()) await this.client.stop().catch(() => undefined);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
