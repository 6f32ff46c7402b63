import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { command, eventually, extension, open, setLine, tabLabels } from './helpers';

const accept = () => command('workbench.action.acceptSelectedQuickOpenItem');

function crawlerInView(section, agent) {
  const { accessView } = extension().exports;
  const parent = accessView.getChildren().find(({ id }) => id === section);
  return accessView.getChildren(parent).find(({ label }) => label === agent);
}

suite('views and commands', () => {
  test('the access view and the status bar follow unsaved text, and a click goes to the group', async () => {
    const editor = await open('User-agent: *\nDisallow: /a\n\nUser-agent: GPTBot\nDisallow:\n');
    await command('robotsTxt.showAccess');
    await eventually(() => {
      assert.match(crawlerInView('ai-training', 'GPTBot').description, /^open/);
      assert.match(crawlerInView('search', 'Googlebot').description, /^partly blocked/);
    });
    await setLine(editor, 4, 'Disallow: /');
    await eventually(() => assert.match(crawlerInView('ai-training', 'GPTBot').description, /^blocked/));
    assert.match(extension().exports.accessView.status.text, /Search open · AI training 1 of \d+ blocked/);

    const click = crawlerInView('ai-training', 'GPTBot').command;
    await command(click.command, ...click.arguments);
    await eventually(() => assert.equal(editor.selection.active.line, 3));
  });

  test('the first AI policy is previewed, then applied', async () => {
    const before = 'User-agent: *\nDisallow: /a\n';
    const { document } = await open(before);
    void command('robotsTxt.setAiPolicy');
    await eventually(async () => {
      if (!/with the policy/.test(tabLabels())) await accept();
      assert.match(tabLabels(), /with the policy/);
    });
    assert.equal(document.getText(), before);
    await eventually(async () => {
      await accept();
      assert.match(document.getText(), /^User-agent: GPTBot$/m);
    });
    await eventually(() => assert.match(crawlerInView('ai-training', 'ClaudeBot').description, /^blocked/));
    assert.match(crawlerInView('ai-search', 'OAI-SearchBot').description, /^partly blocked/);
  });

  test('"Test a URL…" goes to the deciding rule', async () => {
    const editor = await open('User-agent: *\nDisallow: /a\nDisallow: /b\n');
    await command('robotsTxt.testUrl', { url: '/b/1' });
    await eventually(async () => {
      await accept();
      assert.equal(editor.selection.active.line, 2);
    });
  });

  test('the URL tester follows edits', async () => {
    const editor = await open('User-agent: *\nDisallow: /a\n');
    await command('robotsTxt.openTester', { urls: ['/a/1', '/b/1', '/b/2'] });
    await eventually(() => assert.match(tabLabels(), /URL tester: 1 of 3 blocked/));
    await setLine(await vscode.window.showTextDocument(editor.document, vscode.ViewColumn.One), 1, 'Disallow: /b');
    await eventually(() => assert.match(tabLabels(), /URL tester: 2 of 3 blocked/));
  });
});
