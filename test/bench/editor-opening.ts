import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { inWorkspace } from '../editor/suite/helpers';

/** Runs inside a fresh VS Code: opens its first robots.txt, and notes the milliseconds until it has a diagnostic. */
export async function run() {
  // The window's own start is no part of it.
  await setTimeout(6_000);
  const uri = inWorkspace('public/robots.txt');
  const start = performance.now();
  await new Promise((resolve) => {
    vscode.languages.onDidChangeDiagnostics(() => vscode.languages.getDiagnostics(uri).length > 0 && resolve());
    void vscode.window.showTextDocument(uri);
  });
  appendFileSync(inWorkspace('times.txt').fsPath, `${performance.now() - start}\n`);
  // Time for the first window to save its compiled code.
  await setTimeout(4_000);
}
