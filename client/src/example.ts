import * as vscode from 'vscode';
import { clientCommands, languageId } from '../../server/src/protocol/names';
import { tabsOf } from './documents';
import type { Parts } from './parts';

/** By this name the example is known again after a reload. VS Code numbers the user's own new files from 1. */
const uri = vscode.Uri.from({ scheme: 'untitled', path: 'Untitled-0' });

/** The example with mistakes, and the walkthrough's buttons, which always work on it and never on the user's files. */
export function register({ context, server, baselines }: Parts): vscode.Disposable {
  const original = async (): Promise<string> => {
    const file = vscode.Uri.joinPath(context.extensionUri, 'docs/example/robots.txt');
    return new TextDecoder().decode(await vscode.workspace.fs.readFile(file));
  };
  const adopt = async (document: vscode.TextDocument): Promise<void> => {
    if (document.uri.toString() !== uri.toString()) return;
    baselines.set(document, { name: 'the original example', text: await original() });
    server.refreshLenses();
  };
  const show = async (): Promise<void> => {
    const beside = vscode.window.tabGroups.activeTabGroup.activeTab && vscode.ViewColumn.Beside;
    const viewColumn = tabsOf(uri)[0]?.group.viewColumn ?? beside;
    // `openTextDocument` would tie a new document of this name to a path, to which it is then saved without a question.
    await vscode.commands.executeCommand('vscode.open', uri, { viewColumn, preview: false });
    const editor = await vscode.window.showTextDocument(uri, { viewColumn: tabsOf(uri)[0]?.group.viewColumn });
    await adopt(await vscode.languages.setTextDocumentLanguage(editor.document, languageId));
    if (editor.document.getText() !== '') return;
    const [start, text] = [new vscode.Position(0, 0), await original()];
    await editor.edit((edit) => edit.insert(start, text));
    editor.selection = new vscode.Selection(start, start);
  };
  const onExample = (id: string, command: string, given = {}): vscode.Disposable =>
    vscode.commands.registerCommand(id, async () => {
      await show();
      return vscode.commands.executeCommand(command, { ...given, uri: uri.toString() });
    });
  for (const document of vscode.workspace.textDocuments) void adopt(document);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(adopt),
    vscode.commands.registerCommand('robotsTxt.openExample', show),
    onExample('robotsTxt.example.testUrl', clientCommands.testUrl, { url: '/cart/checkout' }),
    onExample('robotsTxt.example.setAiPolicy', clientCommands.setPolicy),
    onExample('robotsTxt.example.showChanges', 'robotsTxt.showChanges'),
  );
}
