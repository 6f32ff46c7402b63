import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MessagePort, workerData } from 'node:worker_threads';
import { createConnection, PortMessageReader, PortMessageWriter } from 'vscode-languageserver/node';
import { nodeHost } from '../node/host';
import { handleLastCommit } from './requests/last-commit';
import { serve } from './server';

// The extension runs the server in a thread, and hands it a port. Other editors name a transport on the command line.
const connection =
  workerData instanceof MessagePort
    ? createConnection(new PortMessageReader(workerData), new PortMessageWriter(workerData))
    : createConnection();
const checksPage = pathToFileURL(join(__dirname, '..', 'docs', 'checks.md'));

/** The editor's proxy does not reach another thread or process, so the server must ask for it. */
async function fetchThroughProxy(url: string, init: RequestInit): Promise<Response> {
  const settings: unknown = await connection.workspace.getConfiguration('http').catch(() => undefined);
  return (await import('../node/fetch')).get(url, init, settings ?? {});
}

handleLastCommit(connection);
serve(connection, { ...nodeHost, fetch: fetchThroughProxy }, `${checksPage.href}#{code}`);
