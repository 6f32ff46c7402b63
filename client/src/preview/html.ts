import type { DiffRow } from './diff-rows';

export interface Page {
  title: string;
  fileName: string;
  summary: string;
  costs: readonly string[];
  rows: readonly DiffRow[];
}

export const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const signs = { kept: '', removed: '−', added: '+', gap: '⋯' };

const rowHtml = ({ kind, text, line }: DiffRow): string =>
  `<tr class="${kind}"><td>${line ?? ''}</td><td>${signs[kind]}</td><td>${escaped(text)}</td></tr>`;

/** A page that loads only its style sheet, and runs no script but that with the nonce. */
export function pageHtml(body: string, styleSheet: string, source: string, nonce?: string): string {
  const scripts = nonce ? `; script-src 'nonce-${nonce}'` : '';
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${source}${scripts}; base-uri 'none'; form-action 'none'">
  <link rel="stylesheet" href="${styleSheet}">
</head>
<body>${body}</body></html>`;
}

export function previewHtml(
  { title, fileName, summary, costs, rows }: Page,
  styleSheet: string,
  source: string,
): string {
  const nonce = crypto.randomUUID();
  const costList = `<h2>What to know first</h2><ul>${costs.map((cost) => `<li>${escaped(cost)}</li>`).join('')}</ul>`;
  const body = `
  <main>
    <h1>${escaped(title)}</h1>
    <p>${escaped(summary)}</p>
    ${costs.length > 0 ? costList : ''}
    <h2>The edit to ${escaped(fileName)}</h2>
    <table>${rows.map(rowHtml).join('')}</table>
  </main>
  <footer><button id="apply">Apply</button><button id="cancel">Cancel</button></footer>
  <script nonce="${nonce}">
    const editor = acquireVsCodeApi();
    for (const button of document.querySelectorAll('button')) button.onclick = () => editor.postMessage(button.id);
    addEventListener('keydown', ({ key }) => key === 'Escape' && editor.postMessage('cancel'));
    const focusApply = () => document.activeElement === document.body && document.getElementById('apply').focus();
    addEventListener('focus', focusApply);
    focusApply();
  </script>`;
  return pageHtml(body, styleSheet, source, nonce);
}
