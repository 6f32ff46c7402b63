import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { inWorkspace } from '../editor/suite/helpers';
import { middleRule, table, time } from './measure';

/** Runs inside VS Code. */

/** Misspells a rule or mends it, and waits until the diagnostics say so. */
async function timeTyping(path) {
  const editor = await vscode.window.showTextDocument(inWorkspace(path));
  const { uri } = editor.document;
  const { line } = middleRule(editor.document.getText());
  editor.selection = new vscode.Selection(line, 3, line, 3);
  await setTimeout(3_000);
  const isReported = () => vscode.languages.getDiagnostics(uri).some(({ message }) => message.includes('Dissallow'));
  const type = (run) =>
    new Promise((resolve) => {
      const listener = vscode.languages.onDidChangeDiagnostics(() => {
        if (isReported() !== (run % 2 === 0)) return;
        listener.dispose();
        resolve();
      });
      void editor.edit((edit) => edit.replace(new vscode.Range(line, 3, line, 3 + (run % 2)), run % 2 ? '' : 's'));
    });
  // A typist's pace, at which lenses and views compete with the next key.
  const milliseconds = await time(type, 16, () => setTimeout(200));
  await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  return milliseconds;
}

export async function run() {
  const idle = { module: inWorkspace('idle-server.js').fsPath, transport: TransportKind.ipc };
  const client = new LanguageClient('idle', idle, { documentSelector: [{ pattern: '**/floor.txt' }] });
  await client.start();
  const rows = [];
  for (const name of JSON.parse(readFileSync(inWorkspace('names.json').fsPath, 'utf8'))) {
    const [floor, ours] = [await timeTyping(`${name}/floor.txt`), await timeTyping(`${name}/robots.txt`)];
    rows.push([name, floor, ours, ours - floor, ours / floor]);
  }
  await client.stop();
  table(
    `Edit to all diagnostics, in VS Code ${vscode.version}`,
    ['File', 'Idle server, ms', 'Robots Lens, ms', 'Difference', 'Ratio'],
    rows,
  );
}
