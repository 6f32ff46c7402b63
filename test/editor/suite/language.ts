import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { codesOf, command, eventually, moveTo, open, openFiles, setLine } from './helpers';

const at = (line, character) => new vscode.Position(line, character);

suite('language', () => {
  test('the right file names get the language', async () => {
    const ours = [
      'robots.txt',
      'robots.staging.txt',
      'robots-dev.txt',
      'prod-robots.txt',
      'a.robots.txt',
      '_robots.txt',
      'robot.txt',
    ];
    const claimed = [];
    for (const name of [...ours, 'robots.txt.ts', 'notes.txt', 'robots.txt.liquid', 'myrobots.txt'])
      if ((await openFiles({ [name]: '' })).document.languageId === 'robots-txt') claimed.push(name);
    assert.deepEqual(claimed, ours);
  });

  test('diagnostics follow unsaved edits', async () => {
    const editor = await open('User-agent: *\nDisalow: /a\nSitemap: /s.xml\n');
    await eventually(() => assert.deepEqual(codesOf(editor), ['2 misspelled-field', '3 relative-sitemap']));
    await setLine(editor, 1, 'Disallow: /');
    await eventually(() => assert.deepEqual(codesOf(editor), ['2 blocks-everything', '3 relative-sitemap']));
  });

  test('a setting turns a check off', async () => {
    const editor = await open('User-agent: *\nDisalow: /a\nSitemap: /s.xml\n');
    await eventually(() => assert.equal(codesOf(editor).length, 2));
    const settings = vscode.workspace.getConfiguration('robotsTxt');
    await settings.update('checks', { 'relative-sitemap': 'off' });
    await eventually(() => assert.deepEqual(codesOf(editor), ['2 misspelled-field']));
    await settings.update('checks', undefined);
  });

  test('a quick fix mends the line and keeps CRLF', async () => {
    const editor = await open('User-agent: *\r\nDisallow: /a /b\r\n');
    await eventually(() => assert.deepEqual(codesOf(editor), ['2 multiple-paths']));
    const [fix] = await command(
      'vscode.executeCodeActionProvider',
      editor.document.uri,
      editor.document.lineAt(1).range,
      'quickfix',
      9,
    );
    await vscode.workspace.applyEdit(fix.edit);
    assert.equal(editor.document.getText(), 'User-agent: *\r\nDisallow: /a\r\nDisallow: /b\r\n');
  });

  for (const name of ['editor.action.fixAll', 'robotsTxt.removeDeadRules'])
    test(`${name} removes what does nothing, and no more`, async () => {
      const editor = await open('User-agent: *\nDisallow: /a\nDisallow: /a/b # old\nDisallow: /a/c\nDisalow: /c\n');
      await eventually(() => assert.equal(codesOf(editor).length, 3));
      await command(name);
      await eventually(() =>
        assert.equal(editor.document.getText(), 'User-agent: *\nDisallow: /a\nDisallow: /a/b # old\nDisalow: /c\n'),
      );
    });

  test('hover is about this line', async () => {
    const { document } = await open('User-agent: GPTBot\nDisallow: /a\nAllow: /a/b\n');
    const hover = async (position) =>
      (await command('vscode.executeHoverProvider', document.uri, position))[0].contents[0].value;
    await eventually(async () => assert.match(await hover(at(0, 14)), /OpenAI/));
    assert.match(await hover(at(1, 11)), /Allow: \/a\/b/);
  });

  test('an operator’s name completes to its crawlers, less those in the group', async () => {
    const { document } = await open('User-agent: GPTBot\nUser-agent: openai\nDisallow: /\n');
    await eventually(async () => {
      const { items } = await command('vscode.executeCompletionItemProvider', document.uri, at(1, 18));
      const tokens = items
        .filter(({ filterText }) => /openai/i.test(filterText))
        .map(({ label }) => label.label ?? label);
      assert.ok(tokens.includes('OAI-SearchBot') && !tokens.includes('GPTBot'), tokens.join());
    });
  });

  test('formatting, the outline and comment toggling', async () => {
    const editor = await open('user-agent:*\ndisallow:/a\nuser-agent:GPTBot\ndisallow:/\n');
    const outline = async () =>
      (await command('vscode.executeDocumentSymbolProvider', editor.document.uri)).map(({ name }) => name);
    await eventually(async () => assert.deepEqual(await outline(), ['*', 'GPTBot']));
    await command('editor.action.formatDocument');
    moveTo(editor, 1, 0);
    await command('editor.action.commentLine');
    await eventually(() =>
      assert.equal(editor.document.getText(), 'User-agent: *\n# Disallow: /a\n\nUser-agent: GPTBot\nDisallow: /\n'),
    );
  });

  test('a template is checked in its own language, and its tags are left alone', async () => {
    const editor = await openFiles({ 'robots.txt.liquid': 'User-agent: *\n{% if a %}\nDisalow: /a\n{% endif %}\n' });
    await eventually(() => assert.deepEqual(codesOf(editor), ['3 misspelled-field']));
  });

  test('an untitled file is checked', async () => {
    const editor = await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: 'robots-txt', content: 'Disallow: /a\n' }),
    );
    await eventually(() => assert.deepEqual(codesOf(editor), ['1 rule-outside-group']));
    await command('workbench.action.revertAndCloseActiveEditor');
  });

  test('a sitemap that changes on disk changes the findings', async () => {
    const sitemap = (path) => `<urlset><url><loc>https://a.test${path}</loc></url></urlset>`;
    const editor = await openFiles({ 'robots.txt': 'User-agent: *\nDisallow: /a\n', 'sitemap.xml': sitemap('/a/1') });
    await eventually(() => assert.deepEqual(codesOf(editor), ['2 blocked-sitemap-url']));
    await vscode.workspace.fs.writeFile(
      vscode.Uri.joinPath(editor.document.uri, '../sitemap.xml'),
      Buffer.from(sitemap('/b')),
    );
    await eventually(() => assert.deepEqual(codesOf(editor), []));
  });
});
