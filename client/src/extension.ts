import type * as vscode from 'vscode';
import { AccessView } from './access-view';
import { registerCommands } from './commands';
import { CursorLens } from './cursor-lens';
import { DiffLens } from './diff-lens';
import { CurrentFile } from './documents';
import { Server, type ClientFactory } from './server';
import { Tester } from './tester/panel';
import { VirtualDocuments } from './virtual-documents';

/** VS Code has no API for reading a tree or a status item, so the editor tests get them from here. */
export interface Exports {
  accessView: AccessView;
}

let running: Server | undefined;

export function start({ extensionUri, subscriptions }: vscode.ExtensionContext, createClient: ClientFactory): Exports {
  const server = (running = new Server(createClient));
  const current = new CurrentFile();
  const documents = new VirtualDocuments();
  // The first provider's lens comes last in a row, so the one that changes most moves no other.
  const cursorLens = new CursorLens(server);
  const diffLens = new DiffLens(server, documents);
  const tester = new Tester(server, current, extensionUri);
  const accessView = new AccessView(server, current);
  const commands = registerCommands({ extensionUri, server, current, documents, diffLens, tester });
  subscriptions.push(server, current, documents, diffLens, tester, accessView, commands, cursorLens);
  return { accessView };
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
