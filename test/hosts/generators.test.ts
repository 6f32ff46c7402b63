import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { vsix } from '../editor/programs';
import { scratch } from '../support/folders';
import { openWorkbench } from './workbench';

const shop = `import { hidden } from '@/lib/paths';

export default function robots() {
  return {
    rules: [
      { userAgent: '*', disallow: hidden },
      { userAgent: 'Googlebot', allow: '/' },
      { userAgent: '', disallow: '/' },
    ],
  };
}
`;
const blog = `const paths = [
  '/drafts/',
  '/drafts/old/',
];

export const GET = () => new Response(['User-agent: *', ...paths.map((path) => \`Disallow: \${path}\`)].join('\\n'));
`;
const patiently = { timeout: 60_000 };

let [folder, removeFolder, workbench] = [];

beforeAll(async () => {
  const files = {
    'shop/package.json': '{ "dependencies": { "next": "16.0.0" } }',
    'shop/tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }',
    'shop/lib/paths.ts': `export const hidden = ['/cart/'];\n`,
    'shop/app/robots.ts': shop,
    'blog/package.json': '{ "dependencies": { "astro": "5.0.0" } }',
    'blog/src/pages/robots.txt.ts': blog,
  };
  folder = scratch(files, (remove) => (removeFolder = remove));
  const settings = { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 100 };
  workbench = await openWorkbench(folder, { file: 'shop/app/robots.ts', settings, extensions: [vsix] });
});

afterAll(async () => {
  await workbench?.close();
  removeFolder?.();
});

const saved = (path) => () => readFileSync(join(folder, path), 'utf8');

test('a crawler is completed, and a group is mended, in a Next.js robots.ts', async () => {
  const { page } = workbench;
  await workbench.lens(/./).waitFor();
  await workbench.line('export default').click();
  await workbench.goTo(8, 21);
  await page.keyboard.type('GPTB');
  await page.keyboard.press('Control+Space');
  await page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'GPTBot' }).waitFor();
  await page.keyboard.press('Enter');
  await expect.poll(saved('shop/app/robots.ts'), patiently).toContain(`{ userAgent: 'GPTBot', disallow: '/' },`);
  await workbench.goTo(7, 23);
  await workbench.quickFix('Copy 1 rule');
  await expect.poll(saved('shop/app/robots.ts'), patiently).toContain(`allow: '/', disallow: '/cart/' },`);
  await workbench.command('Show what is served');
  await workbench.line('User-Agent: GPTBot').waitFor();
});

test("a path is removed from a second site's route", async () => {
  await workbench.openFile('blog/src/pages/robots.txt.ts');
  await workbench.goTo(3, 6);
  await workbench.quickFix('Remove this rule');
  await expect.poll(saved('blog/src/pages/robots.txt.ts'), patiently).toBe(blog.replace(`  '/drafts/old/',\n`, ''));
});
