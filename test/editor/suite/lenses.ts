import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  codesOf,
  command,
  eventually,
  inWorkspace,
  lensesOf,
  moveTo,
  open,
  openFiles,
  setLine,
  tabLabels,
} from './helpers';

const shows = (editor, pattern) => eventually(async () => assert.match(await lensesOf(editor), pattern));

suite('lenses', () => {
  test('the cursor lens follows the cursor and unsaved edits', async () => {
    const editor = await open('# At https://a.test/cart/1\n# /shop\nUser-agent: *\nDisallow: /cart/\n');
    moveTo(editor, 0, 10);
    await shows(editor, /^3 ✗ Blocked: \/cart\/1/m);
    moveTo(editor, 1, 4);
    await shows(editor, /^2 ✓ Allowed: \/shop/m);
    await setLine(editor, 3, 'Disallow: /s');
    await shows(editor, /^2 ✗ Blocked: \/shop/m);
    assert.doesNotMatch(await lensesOf(editor), /\/cart/);
  });

  test('a rule is answered for its own agents, in the row of its group', async () => {
    const editor = await open('User-agent: CCBot\nDisallow: /a\nDisallow: /b\n');
    moveTo(editor, 2, 11);
    await shows(editor, /^1 ✗ Blocked: \/b/m);
    await shows(editor, /^1 Covers CCBot/m);
    assert.doesNotMatch(await lensesOf(editor), /^[23] /m);
  });

  test('the cursor lens works on a <loc> of the sitemap', async () => {
    const editor = await openFiles({
      'sitemap.xml': '<urlset>\n<url><loc>https://a.test/a?x=1&amp;y=2</loc></url>\n</urlset>',
      'robots.txt': 'User-agent: *\nDisallow: /*&y=\n',
    });
    moveTo(editor, 1, 20);
    await shows(editor, /^1 ✗ Blocked: \/a\?x=1&y=2/m);
  });

  test('an expectation passes, then fails as the rules change', async () => {
    const editor = await open('# expect: Googlebot allowed /p/1\nUser-agent: *\nDisallow: /cart/\n');
    await shows(editor, /^1 ✓ Passes/m);
    await setLine(editor, 2, 'Disallow: /p');
    await shows(editor, /^1 ✗ Fails/m);
    await eventually(() => assert.deepEqual(codesOf(editor), ['1 failed-expectation']));
  });

  test('the diff lens compares with the last commit, and opens the details', async () => {
    const editor = await vscode.window.showTextDocument(inWorkspace('committed/robots.txt'));
    await setLine(editor, 1, 'disallow:/cart/');
    await shows(editor, /^1 Changed: no crawler is affected/m);
    await setLine(editor, 1, 'Disallow: /');
    await editor.document.save();
    await shows(editor, /^1 Changed: the whole site is now blocked/m);
    await command('robotsTxt.showChanges');
    await eventually(() => assert.match(tabLabels(), /Changes \(committed.robots\.txt\)/));
  });

  test('without a commit it compares with the saved file', async () => {
    const editor = await open('User-agent: *\nDisallow: /a\n');
    await setLine(editor, 1, 'Disallow:');
    await shows(editor, /^1 Changed since the saved file: \/a is now open/m);
    await editor.document.save();
    await eventually(async () => assert.doesNotMatch(await lensesOf(editor), /Changed/));
  });
});
