import { join } from 'node:path';
import { openPage } from '../editor/browser';
import { startCodeServer } from '../editor/code-server';
import { findCodeServer } from '../editor/programs';
import { scratch } from '../support/folders';

/** A clean VS Code in a browser, used by keyboard and mouse. */
export async function openWorkbench(folder, { file, viewport, scale, ...options } = {}) {
  let removeHome;
  const home = scratch({}, (remove) => (removeHome = remove));
  const server = await startCodeServer(findCodeServer(), { home, ...options });
  const { page, close } = await openPage(viewport, scale);
  page.setDefaultTimeout(60_000);
  await page.goto(server.urlFor(folder, file ? { openFile: join(folder, file) } : {}));
  await page.locator('.statusbar').waitFor();

  const pick = (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
  return {
    page,
    address: server.address,
    pick,
    async command(title) {
      await page.keyboard.press('F1');
      await page.locator('.quick-input-box input').fill(`>${title}`);
      await pick(title);
    },
    lens: (text) => page.locator('.codelens-decoration a', { hasText: text }).first(),
    line: (text) => page.locator('.view-line', { hasText: text }).first(),
    webview: () => page.frameLocator('iframe.webview').frameLocator('#active-frame'),
    async close() {
      await close();
      server.stop();
      removeHome();
    },
  };
}
