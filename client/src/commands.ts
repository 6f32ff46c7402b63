import * as vscode from 'vscode';
import { removeDeadRules } from '../../server/src/protocol/changes';
import { liveScheme } from '../../server/src/protocol/names';
import { applyEdits } from './apply-edits';
import { columnOf, identify, nameOf, reveal } from './documents';
import { inform, isRefusal } from './messages';
import type { Parts } from './parts';
import type { Server } from './server';

async function tidyUp(server: Server, document: vscode.TextDocument): Promise<void> {
  const { version } = document;
  const result = await server.ask(removeDeadRules, identify(document));
  if (isRefusal(result)) return;
  const { fixed, kept, edits } = result;
  if (fixed > 0 && !(await applyEdits(document, version, edits))) return;
  const rules = (amount: number): string => (amount === 1 ? 'one rule' : `${amount} rules`);
  const removed = `Removed ${rules(fixed)} from ${nameOf(document)}. No verdict changed.`;
  const left =
    `Kept ${rules(kept)} without effect, because deleting such a rule would hide what it was meant to do, ` +
    'or change how the lines around it are read. Hover over a faded rule to see why it does nothing.';
  const report = [...(fixed > 0 ? [removed] : []), ...(kept > 0 ? [left] : [])];
  inform(report.join(' ') || `No rule in ${nameOf(document)} was found to do nothing.`);
}

async function revealLine(document: vscode.TextDocument, line: number): Promise<void> {
  await reveal(document, line, true);
  if (document.uri.scheme !== liveScheme) return;
  // That has taken the address off the tab, which would pass for the user's own file.
  const options = { viewColumn: columnOf(document), preserveFocus: true, preview: false };
  await vscode.commands.executeCommand('vscode.open', document.uri, options, nameOf(document));
}

export function register({ context, server, files }: Parts): vscode.Disposable {
  const checksPage = vscode.Uri.joinPath(context.extensionUri, 'docs', 'checks.md');
  // The package's own README has no links. See package.mjs.
  const isPackaged = context.extensionMode === vscode.ExtensionMode.Production;
  const manual = vscode.Uri.joinPath(context.extensionUri, isPackaged ? 'manual.md' : 'README.md');
  return vscode.Disposable.from(
    files.command('robotsTxt.removeDeadRules', (document) => tidyUp(server, document), { own: true }),
    files.command<{ line: number }>('robotsTxt.revealLine', (document, { line = 0 }) => revealLine(document, line)),
    vscode.commands.registerCommand('robotsTxt.explainCheck', (fragment?: string) =>
      vscode.commands.executeCommand('markdown.showPreviewToSide', checksPage.with({ fragment })),
    ),
    vscode.commands.registerCommand('robotsTxt.openManual', () =>
      vscode.commands.executeCommand('markdown.showPreview', manual),
    ),
    vscode.commands.registerCommand('robotsTxt.restartServer', () => server.restart()),
    vscode.commands.registerCommand('robotsTxt.showLog', () => server.log.show()),
  );
}
