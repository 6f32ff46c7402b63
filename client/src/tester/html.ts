import * as vscode from 'vscode';

/** Nothing of the user's goes in here: the script adds it as text. */
export function testerHtml(webview: vscode.Webview, extensionUri: vscode.Uri): string {
  const nonce = crypto.randomUUID();
  const asset = (path: string): string => webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, path)).toString();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
<link rel="stylesheet" href="${asset('client/media/tester.css')}">
<title>URL tester</title>
</head>
<body>
<label for="urls">URLs or paths, one a line</label>
<textarea id="urls" rows="5" wrap="off" spellcheck="false" placeholder="/products/1"></textarea>
<div class="bar">
  <label for="agents">Crawlers</label>
  <input id="agents" type="text" spellcheck="false">
</div>
<div class="bar">
  <button id="load" type="button">Load a list…</button>
  <button id="export" type="button">Export CSV…</button>
  <label><input id="blocked-only" type="checkbox"> Blocked only</label>
  <span id="summary" role="status"></span>
</div>
<div id="grid" role="grid" tabindex="0" aria-label="Verdicts. The arrow keys move, and Enter goes to the rule.">
  <div id="header" class="row" role="row" aria-rowindex="1"></div>
  <div id="rows" role="rowgroup"></div>
</div>
<div id="details" aria-live="polite">
  <div id="explanation"></div>
  <button id="reveal" type="button" hidden></button>
</div>
<script nonce="${nonce}" src="${asset('dist/tester.js')}"></script>
</body>
</html>`;
}
