import * as vscode from 'vscode';
import { LanguageClient } from 'vscode-languageclient/browser';
import { start, type Exports } from './extension';

export { deactivate } from './extension';

export function activate(context: vscode.ExtensionContext): Exports {
  const script = vscode.Uri.joinPath(context.extensionUri, 'dist/server-web.js').toString(true);
  let worker: Worker | undefined;
  const startWorker = (): Promise<Worker> => {
    worker?.terminate();
    return Promise.resolve((worker = new Worker(script)));
  };
  return start(context, (options) => new LanguageClient('robotsTxt', 'Robots Lens', startWorker, options));
}
