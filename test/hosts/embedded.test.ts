import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { vsix } from '../editor/programs';
import { scratch } from '../support/folders';
import { screenshot } from './narrow';
import { openWorkbench } from './workbench';

const go = `package main

func robots(w http.ResponseWriter, r *http.Request) {
	w.Write([]byte(\`User-agent: *
Disallow: /cart/
Dissalow: /tmp/
\`))
}

func main() {
	http.HandleFunc("/robots.txt", robots)
}
`;
const nginx = `server {
  location = /robots.txt {
    return 200 "User-agent: *\\nDisallow: /private/\\nAllow: images/\\n";
  }
}
`;
const patiently = { timeout: 60_000 };

let [folder, removeFolder, workbench] = [];

beforeAll(async () => {
  const files = {
    'api/go.mod': 'module a.test/api\n',
    'api/client.go': 'package main\n\nconst header = "User-Agent: shop"\n',
    'api/main.go': go,
    'edge/[site]/nginx.conf': nginx,
  };
  folder = scratch(files, (remove) => (removeFolder = remove));
  const settings = { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 100 };
  workbench = await openWorkbench(folder, { file: 'api/client.go', settings, extensions: [vsix] });
  await workbench.page.setViewportSize({ width: 800, height: 700 });
});

afterAll(async () => {
  await workbench?.close();
  removeFolder?.();
});

const saved = (path) => () => readFileSync(join(folder, path), 'utf8');
const shoot = (name) => screenshot(workbench.page, name);

test('ordinary Go starts nothing', async () => {
  const { page } = workbench;
  await workbench.line('const header').click();
  await workbench.command('Output: Show Output Channels');
  const channels = page.locator('.quick-input-list .monaco-list-row');
  await channels.filter({ hasText: 'Extension Host' }).first().waitFor();
  expect(await channels.filter({ hasText: 'Robots Lens' }).count()).toBe(0);
  await page.keyboard.press('Escape');
});

test('a string in Go gets a verdict, a hover and a fix, the second time too', async () => {
  const { page } = workbench;
  for (const turn of ['first', 'second']) {
    await workbench.openFile('api/main.go');
    await workbench.goTo(5, 14);
    await workbench.lens(/blocked/i).waitFor();
    await workbench.command('Show or Focus Hover');
    await page.locator('.monaco-hover', { hasText: '/cart/' }).first().waitFor();
    await shoot(`go-${turn}`);
    await page.keyboard.press('Escape');
    if (turn === 'first') await workbench.command('View: Close Editor');
  }
  await workbench.goTo(6, 3);
  await workbench.quickFix('Disallow');
  await expect.poll(saved('api/main.go'), patiently).toBe(go.replace('Dissalow', 'Disallow'));
});

test("a second site's nginx configuration is mended, in a folder with brackets in its name", async () => {
  await workbench.openFile('edge/[site]/nginx.conf');
  await workbench.page.locator('.squiggly-error, .squiggly-warning').first().waitFor();
  await workbench.goTo(3, 62);
  await shoot('nginx');
  await workbench.quickFix('/images/');
  await expect.poll(saved('edge/[site]/nginx.conf'), patiently).toBe(nginx.replace('images/', '/images/'));
});
