import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { createMessageConnection } from 'vscode-languageserver/node';

export const cli = resolve(__dirname, '../../dist/cli.js');

/** What VS Code declares, as far as the server looks. */
const richClient = {
  workspace: {
    configuration: true,
    diagnostics: { refreshSupport: true },
    workspaceEdit: { documentChanges: true, snippetEditSupport: true },
    didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
  },
  textDocument: {
    diagnostic: {},
    hover: { contentFormat: ['markdown'] },
    completion: { completionItem: { snippetSupport: true, documentationFormat: ['markdown'] } },
    codeAction: { resolveSupport: { properties: ['edit'] } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

/** The built server over stdio, driven as an editor would drive it. */
export async function startServer({
  program = cli,
  capabilities = richClient,
  settings = {},
  onRequest = () => null,
  ...initialize
} = {}) {
  const child = spawn(process.execPath, [program, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const received = [];
  connection.onRequest((method, params) => {
    received.push({ method, params });
    return method === 'workspace/configuration' ? [settings] : onRequest(method, params);
  });
  connection.onNotification((method, params) => void received.push({ method, params }));
  connection.listen();
  const { capabilities: offered } = await connection.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    capabilities,
    ...initialize,
  });
  await connection.sendNotification('initialized', {});

  function open(text, uri = 'untitled:robots.txt') {
    let version = 1;
    const textDocument = { uri };
    void connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId: 'robots-txt', version, text },
    });
    const ask = (method, params = {}, ...token) =>
      connection.sendRequest(method, { textDocument, ...params }, ...token);
    return {
      uri,
      ask,
      diagnostics: async () => (await ask('textDocument/diagnostic')).items,
      replace([line, character], [endLine, endCharacter], newText) {
        const range = { start: { line, character }, end: { line: endLine, character: endCharacter } };
        return connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version: ++version },
          contentChanges: [{ range, text: newText }],
        });
      },
      close: () => connection.sendNotification('textDocument/didClose', { textDocument }),
    };
  }
  const sent = (wanted) => received.filter(({ method }) => method === wanted).map(({ params }) => params);
  const stop = () => {
    connection.dispose();
    child.kill();
  };
  return { connection, offered, open, sent, stop, pid: child.pid };
}
