import * as vscode from 'vscode';
import { render } from '../../server/src/protocol/files';
import { previewScheme } from '../../server/src/protocol/names';
import { identify, nameOf, tabsOf } from './documents';
import { isRefusal } from './messages';
import type { Parts } from './parts';

const idleMs = 100;

/** "Show what is served": a read-only tab beside a template or generator, which follows its edits. */
export function register({ server, files, documents }: Parts): vscode.Disposable {
  /** Each source, with its tab. */
  const shown = new Map<string, { source: vscode.Uri; tab: vscode.Uri }>();
  const latest = server.latest();
  const put = (source: vscode.Uri, text: string): vscode.Uri =>
    documents.put(
      vscode.Uri.from({ scheme: previewScheme, path: '/robots.txt', query: source.toString() }),
      text,
      source,
    );

  const show = async (document: vscode.TextDocument): Promise<void> => {
    const served = await server.ask(render, identify(document));
    if (isRefusal(served)) return;
    const tab = put(document.uri, served.text);
    shown.set(document.uri.toString(), { source: document.uri, tab });
    const viewColumn = tabsOf(tab)[0]?.group.viewColumn ?? vscode.ViewColumn.Beside;
    const options = { viewColumn, preserveFocus: true, preview: false };
    await vscode.commands.executeCommand('vscode.open', tab, options, `Served by ${nameOf(document)}`);
  };
  const update = (afterMs: number): Promise<void> =>
    latest.run(async (token) => {
      for (const { source, tab } of shown.values()) {
        if (tabsOf(tab).length === 0) continue;
        const served = await server.ask(render, identify(await vscode.workspace.openTextDocument(source)), token);
        put(source, 'refusal' in served ? `# ${served.refusal.replace(/\s+/g, ' ')}\n` : served.text);
      }
    }, afterMs);

  return vscode.Disposable.from(
    latest,
    files.command('robotsTxt.showServed', show, { own: true }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => shown.has(document.uri.toString()) && update(idleMs)),
    // A file that a generator imports may have changed.
    server.onDidLearn(() => shown.size > 0 && update(0)),
  );
}
