import * as vscode from 'vscode';
import { liveScheme, previewScheme } from '../../server/src/protocol/names';

/** Read-only documents: live files, and what a source serves. Opening one never fetches anything. */
export class VirtualDocuments implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly openers = new Map<string, vscode.Uri>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    ...[previewScheme, liveScheme].map((scheme) => vscode.workspace.registerTextDocumentContentProvider(scheme, this)),
  );

  /** The user's file from which a read-only document was opened. */
  openerOf(uri: vscode.Uri): vscode.Uri | undefined {
    return this.openers.get(uri.toString());
  }

  put(uri: vscode.Uri, text: string, opener?: vscode.Uri): vscode.Uri {
    if (opener) this.openers.set(uri.toString(), opener);
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    return uri;
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    const text = this.texts.get(uri.toString());
    if (text === undefined) throw new Error('Robots Lens does not keep this between windows. Run the command again.');
    return text;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
