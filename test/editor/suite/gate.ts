import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { codesOf, command, eventually, inWorkspace, openFiles, setLine, threads } from './helpers';

const generator = `export default function robots() {
  return { rules: { userAgent: '*', disallow: 'admin/' } };
}
`;

/** These run first, while the window has seen no robots file. */
suite('generators and other code', () => {
  test('other TypeScript files load neither the client nor the server', async () => {
    await openFiles({ 'lib/robots-txt-parser.ts': 'export {};\n' });
    await eventually(() => assert.ok(vscode.extensions.getExtension('robots-lens.robots-lens').isActive));
    await setTimeout(500);
    assert.ok(!(await vscode.commands.getCommands()).includes('robotsTxt.revealLine'));
    assert.equal(threads.length, 0);
  });

  test('the file that starts the server has findings before it has a tab, and keeps them only with one', async () => {
    const uri = inWorkspace('early/app/robots.ts');
    await vscode.workspace.fs.writeFile(uri, Buffer.from(generator));
    const seen = [];
    const listener = vscode.languages.onDidChangeDiagnostics(() => seen.push(codesOf({ document: { uri } }).join()));
    const document = await vscode.workspace.openTextDocument(uri);
    await eventually(() => assert.match(seen.join('|'), /2 invalid-path.*\|$/));
    listener.dispose();
    const editor = await vscode.window.showTextDocument(document);
    await eventually(() => assert.equal(codesOf(editor).join(), seen.find(Boolean)));
  });

  test('a generator that is made later is checked, and keeps its own language and tools', async () => {
    const editor = await openFiles({ 'app/robots.ts': generator });
    await eventually(() => assert.ok(codesOf(editor).includes('2 invalid-path')));
    assert.ok((await vscode.commands.getCommands()).includes('robotsTxt.revealLine'));
    assert.equal(editor.document.languageId, 'typescript');
    // With two formatters, VS Code would ask which to use.
    await setLine(editor, 0, 'export   default function robots() {');
    await eventually(async () => {
      void command('editor.action.formatDocument');
      await setTimeout(500);
      assert.equal(editor.document.lineAt(0).text, 'export default function robots() {');
    });
  });

  test('what is served opens beside it, follows its edits, and gets no findings', async () => {
    const editor = await openFiles({ 'app/robots.ts': generator });
    await command('robotsTxt.showServed');
    const served = () =>
      vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === 'robots-preview');
    await eventually(() => assert.match(served().document.getText(), /^Disallow: admin\/$/m));
    await setLine(editor, 1, "  return { rules: { disallow: process.env.VERCEL_ENV === 'production' ? 'a' : '/' } };");
    await eventually(() => assert.match(served().document.getText(), /production[^]*Disallow: a$[^]*Disallow: \/$/m));
    await eventually(() => assert.ok(codesOf(editor).includes('2 invalid-path')));
    assert.deepEqual(codesOf(served()), []);
  });
});
