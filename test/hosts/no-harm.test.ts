import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { vsix } from '../editor/programs';
import { scratch } from '../support/folders';
import { patiently } from './list-helpers';
import { narrow, screenshot } from './narrow';
import { openWorkbench } from './workbench';

const generator = `import { hidden } from '../lib/paths';

export default function robots() {
  return {
    rules: [
      { userAgent: '*', disallow: hidden },
      {
        userAgent: 'Googlebot',
        disallow: [
          '/cart/',
          '/cart/old/', // for legal
        ],
      },
      { userAgent: 'GPTBot', allow: '/' },
    ],
  };
}
`;
const files = {
  'shop/package.json': '{ "dependencies": { "next": "16.0.0" } }',
  'shop/lib/paths.ts': "export const hidden = ['/cart/', 'account/'];\n",
  'shop/app/robots.ts': generator,
  'closed/package.json': '{ "dependencies": { "next": "16.0.0" } }',
  'closed/app/robots.ts': "export default () => ({\n  rules: { userAgent: '*', disallow: '/' },\n});\n",
  'blog/package.json': '{}',
  'blog/public/robots.txt':
    'User-agent: openai\nDisallow: /\n\nUser-agent: *\nAllow: /docs/api/\n# robots-lens: ignore unknown-feild\nColour: blue\n# /docs/guide\n# expect: ai-search blocked /\n',
  'docs/robots-lens.json': '{\n  "checks": { "unknown-field": "off" }\n  "failOn": "error"\n}\n',
  'docs/public/admin.html': '<title>Admin</title>',
  'docs/public/robots.txt': 'User-agent: *\nDisallow: /admin/\nColour: blue\n',
  'old/robots.txt.liquid': 'User-agent: *\nDisallow: /a/\n{% if site.b %}\nDisallow: /b/\n',
};

let [folder, removeFolder, workbench] = [];

beforeAll(async () => {
  folder = scratch(files, (remove) => (removeFolder = remove));
  const settings = { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 100 };
  workbench = await openWorkbench(folder, { file: 'shop/app/robots.ts', settings, extensions: [vsix] });
  await workbench.lens('Test a URL').waitFor();
  await narrow(workbench.page);
  await workbench.command('View: Toggle Primary Side Bar Visibility');
});

afterAll(async () => {
  await workbench?.close();
  removeFolder?.();
});

const saved = (path) => expect.poll(() => readFileSync(join(folder, path), 'utf8'), patiently);

async function expectHover(line, column, text) {
  const { page, goTo } = workbench;
  // A tab's tooltip would take the keys.
  await page.mouse.move(400, 600);
  await goTo(line, column);
  const hover = async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+k');
    await page.keyboard.press('Control+i');
    await page.waitForTimeout(700);
    return (await page.locator('.monaco-hover:visible').allInnerTexts()).join('\n');
  };
  await expect.poll(hover, patiently).toMatch(text);
  await screenshot(page, `hover-${line}-${column}`);
  await page.keyboard.press('Escape');
}

test('in code, comments are written as code, and an imported constant gets advice', async () => {
  const { page, goTo, quickFix, openFile } = workbench;
  await workbench.line('export default').click();
  await expectHover(6, 37, /make the code print "Disallow: \/account\/"/);
  await goTo(11, 14);
  await quickFix('Comment out');
  await saved('shop/app/robots.ts').toContain("          // '/cart/old/', // for legal\n");
  await goTo(14, 22);
  await quickFix('Copy 1 rule');
  await saved('shop/app/robots.ts').toContain("allow: '/', disallow: '/cart/' }");
  await screenshot(page, 'code-edited');

  await openFile('closed/app/robots.ts');
  await goTo(2, 39);
  await quickFix('Mark as intended');
  await saved('closed/app/robots.ts').toMatch(/\/\/ robots-lens: ignore blocks-everything\n.*disallow: '\/' \}/);
});

test('a company is replaced by its crawlers, and a purpose names those that fail', async () => {
  const { page, goTo, quickFix, openFile } = workbench;
  await openFile('blog/public/robots.txt');
  await expectHover(1, 15, /"openai" is a company/);
  await expectHover(7, 3, /no check is called "unknown-feild"/);
  await expectHover(9, 14, /allowed for OAI-SearchBot/);
  await goTo(8, 6);
  await quickFix('Block this URL');
  await page.locator('.quick-input-list .monaco-list-row', { hasText: 'Block the whole folder' }).first().click();
  await workbench
    .webview()
    .getByText(/removes.*Allow: \/docs\/api\//i)
    .first()
    .waitFor();
  await screenshot(page, 'folder-preview');
  await workbench.webview().getByRole('button', { name: 'Apply' }).click();
  await saved('blog/public/robots.txt').toContain('Disallow: /docs/\n');
  await workbench.line('openai').click();
  await goTo(1, 15);
  await quickFix('Name GPTBot');
  await saved('blog/public/robots.txt').toMatch(/^User-agent: GPTBot\nUser-agent: OAI-SearchBot\n/);
  await screenshot(page, 'company-mended');
});

test("a missing comma keeps the configuration's keys, and a page is blocked with its query", async () => {
  const { page, goTo, quickFix, openFile } = workbench;
  await openFile('docs/public/robots.txt');
  await expectHover(1, 2, /Line 3 is not valid JSON/);
  expect(await page.locator('.editor-group-container.active .squiggly-warning').count()).toBe(1);
  await goTo(2, 13);
  await quickFix('Also block');
  await saved('docs/public/robots.txt').toContain('Disallow: /admin$\nDisallow: /admin?\n');
});

test('a tag that is never closed is marked where it stands', async () => {
  await workbench.openFile('old/robots.txt.liquid');
  await expectHover(3, 5, /"if" on line 3 is never closed/);
});
