import { MessageChannel, Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { isServerExpected } from './documents';
import type { Running } from './extension';
import { whenNeeded } from './gate';
import type { ServerThread } from './server-thread';

let running: Running | undefined;

function launch({ extensionUri }: vscode.ExtensionContext): ServerThread {
  const { port1: port, port2: workerData } = new MessageChannel();
  const script = vscode.Uri.joinPath(extensionUri, 'dist/server.js').fsPath;
  // The extension host's own flags are not meant for it.
  return { port, worker: new Worker(script, { workerData, transferList: [workerData], execArgv: [] }) };
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  return whenNeeded(context, async () => {
    // The server gets ready while the client's code is loaded.
    const early = isServerExpected() ? launch(context) : undefined;
    running = (await import('./node-client')).startWith(context, () => launch(context), early);
  });
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
