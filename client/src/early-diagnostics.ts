import * as vscode from 'vscode';
import { DocumentDiagnosticRequest, type BaseLanguageClient, type Middleware } from 'vscode-languageclient';
import { identify, isOwn, isRobots, tabsOf } from './documents';

/** A file that has no tab by then was opened only to be read. */
const tabExpectedWithinMs = 2_000;

/**
 * A command or a link opens a file before it makes its tab, and the client library asks for diagnostics only once the tab
 * is there. Drawing a window's first editor is slow, so the file that started the server gets its diagnostics meanwhile.
 */
export class EarlyDiagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection();
  private readonly waiting = new Set(
    vscode.workspace.textDocuments.filter((each) => isRobots(each) && isOwn(each) && tabsOf(each.uri).length === 0),
  );

  /** The library's own answer takes the place of the early one. */
  readonly provideDiagnostics: Middleware['provideDiagnostics'] = async (document, previous, token, next) => {
    const report = await next(document, previous, token);
    if (!(document instanceof vscode.Uri) && !token.isCancellationRequested) this.drop(document);
    return report;
  };

  async show(client: BaseLanguageClient): Promise<void> {
    for (const document of this.waiting) {
      await client.start();
      const report = await client.sendRequest(DocumentDiagnosticRequest.type, identify(document));
      const diagnostics = await client.protocol2CodeConverter.asDiagnostics('items' in report ? report.items : []);
      if (this.waiting.has(document)) this.collection.set(document.uri, diagnostics);
      setTimeout(() => this.drop(document), tabExpectedWithinMs);
    }
  }

  dispose(): void {
    this.waiting.clear();
    this.collection.dispose();
  }

  private drop(document: vscode.TextDocument): void {
    if (this.waiting.delete(document)) this.collection.delete(document.uri);
  }
}
