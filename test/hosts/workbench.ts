import { join } from 'node:path';
import { openPage } from '../editor/browser';
import { startCodeServer } from '../editor/code-server';
import { findCodeServer } from '../editor/programs';
import { scratch } from '../support/folders';

/** A clean VS Code in a browser, used by keyboard and mouse. */
export async function openWorkbench(folder, { file, ...options } = {}) {
  let removeHome;
  const home = scratch({}, (remove) => (removeHome = remove));
  const server = await startCodeServer(findCodeServer(), { home, ...options });
  const { page, close } = await openPage();
  page.setDefaultTimeout(60_000);
  await page.goto(server.urlFor(folder, file ? { openFile: join(folder, file) } : {}));
  await page.locator('.statusbar').waitFor();

  return {
    page,
    address: server.address,
    async command(title) {
      const row = page.locator('.quick-input-list .monaco-list-row', { hasText: title }).first();
      // An open palette does not learn of commands that are registered later.
      for (let triesLeft = 20; ; triesLeft--) {
        try {
          await page.keyboard.press('F1');
          await page.locator('.quick-input-box input').fill(`>${title}`, { timeout: 3_000 });
          return await row.click({ timeout: 3_000 });
        } catch (error) {
          if (triesLeft === 0) throw error;
          await page.keyboard.press('Escape');
        }
      }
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
