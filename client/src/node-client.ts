import type * as vscode from 'vscode';
import {
  LanguageClient,
  PortMessageReader,
  PortMessageWriter,
  type MessageTransports,
} from 'vscode-languageclient/node';
import { start, type Running } from './extension';
import type { ServerThread } from './server-thread';

/** `early` is a server that is already starting. */
export function startWith(context: vscode.ExtensionContext, launch: () => ServerThread, early?: ServerThread): Running {
  let server: ServerThread | undefined;
  return start(context, (options) => {
    const connect = (): Promise<MessageTransports> => {
      // One that hangs has not ended itself.
      void server?.worker.terminate();
      server = server ? launch() : (early ?? launch());
      server.worker.on('error', (error) => options.outputChannel?.appendLine(error.stack ?? error.message));
      return Promise.resolve({
        reader: new PortMessageReader(server.port),
        writer: new PortMessageWriter(server.port),
      });
    };
    return new LanguageClient('robotsTxt', 'Robots Lens', connect, options);
  });
}
