import { createConnection, TextDocumentSyncKind } from 'vscode-languageserver/node';

/** The floor: a server that reads nothing, and turns one diagnostic on and off with each edit. */

const connection = createConnection();
const start = { line: 0, character: 0 };

connection.onInitialize(() => ({ capabilities: { textDocumentSync: TextDocumentSyncKind.Incremental } }));
connection.onDidChangeTextDocument(({ textDocument: { uri, version } }) =>
  connection.sendDiagnostics({
    uri,
    diagnostics: version % 2 ? [] : [{ range: { start, end: start }, message: 'Dissallow' }],
  }),
);
connection.listen();
