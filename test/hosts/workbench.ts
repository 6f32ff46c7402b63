import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { project } from '../editor/programs';
import { screenshot } from './narrow';
import { freshWindow, sharedWindow } from './editor-windows';

/** Opens a list until `choose` finds its row. An open list does not learn of what comes later, and closes if it loses the focus. */
async function reopening(page, choose) {
  for (let timeout = 1_000; ; timeout += 1_000) {
    try {
      return await choose({ timeout });
    } catch (error) {
      if (timeout > 10_000) throw error;
      await page.keyboard.press('Escape');
    }
  }
}

/** A clean VS Code in a browser, used by keyboard and mouse. `isFresh` gives it a server and a browser of its own. */
export async function openWorkbench(folder, { file, isFresh = false, ...options } = {}) {
  const { server, page, close } = await (isFresh ? freshWindow : sharedWindow)(options);
  page.setDefaultTimeout(60_000);
  await page.goto(server.urlFor(folder, file ? { openFile: join(folder, file) } : {}));
  await page.locator('.statusbar').waitFor();
  // Until then keys are lost, commands are missing, and whatever opens last takes the focus.
  await page.waitForFunction(() =>
    ['code/didStartWorkbench', 'code/didLoadExtensions'].every((mark) => performance.getEntriesByName(mark).length),
  );
  // A click on a line at the place of the caret would wait for the caret to blink.
  await page.addStyleTag({ content: '.cursors-layer .cursor { pointer-events: none }' });
  // VS Code notes by a timer that its quick input has lost the focus, and until then sends it keys such as Ctrl+Space.
  const timersHaveRun = () => page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));

  return {
    page,
    address: server.address,
    async command(title) {
      const row = page.locator('.quick-input-list .monaco-list-row', { hasText: title }).first();
      await reopening(page, async (briefly) => {
        await page.keyboard.press('F1');
        await page.locator('.quick-input-box input').fill(`>${title}`, briefly);
        await row.click(briefly);
      });
    },
    /** Opens a file by its path in the workspace, as Ctrl+P does. */
    async openFile(path) {
      await page.keyboard.press('Control+p');
      await page.locator('.quick-input-box input').fill(join(folder, path));
      const label = [basename(path), dirname(path)].filter((part) => part !== '.').join(' ');
      await page
        .getByRole('option', { name: new RegExp(`^${label.replace(/[^\w ]/g, '\\$&')}(,|$)`) })
        .first()
        .click();
      await page
        .locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="/${encodeURI(path)}"]`)
        .waitFor();
      await timersHaveRun();
    },
    async goTo(line, column = 1) {
      await page.keyboard.press('Control+g');
      await page.locator('.quick-input-box input').fill(`:${line}:${column}`);
      await page.keyboard.press('Enter');
      await timersHaveRun();
    },
    /** Presses Ctrl+. and takes the action with this title by the arrow keys. */
    async quickFix(title) {
      const row = (state) => page.locator(`.action-widget .monaco-list-row${state}`, { hasText: title }).first();
      await page.keyboard.press('Escape');
      await reopening(page, async (briefly) => {
        await page.keyboard.press('Control+.');
        await row('').waitFor(briefly);
        for (let steps = 0; steps < 20 && !(await row('.focused').isVisible()); steps++)
          await page.keyboard.press('ArrowDown');
        await row('.focused').waitFor(briefly);
      });
      await page.keyboard.press('Enter');
    },
    lens: (text) => page.locator('.codelens-decoration a', { hasText: text }).first(),
    line: (text) => page.locator('.view-line', { hasText: text }).first(),
    webview: () => page.frameLocator('iframe.webview').frameLocator('#active-frame'),
    async close() {
      // The last sight of the window shows why a test failed.
      await screenshot(page, Date.now()).finally(close);
    },
  };
}

/** The same with the extension's web build, which runs in the browser's workers. `served` lists the files that it loaded. */
export async function openWebWorkbench(folder, options) {
  const served = [];
  const files = createServer(({ url }, response) => {
    const path = join(project, new URL(url, 'http://127.0.0.1').pathname);
    served.push(url);
    if (!existsSync(path)) return response.writeHead(404).end();
    const type = { js: 'text/javascript', css: 'text/css' }[path.split('.').at(-1)] ?? 'text/plain';
    response.setHeader('content-type', type).end(readFileSync(path));
  });
  await once(files.listen(0, '127.0.0.1'), 'listening');
  const workbench = await openWorkbench(folder, options);
  const { page, address, command } = workbench;
  if (options?.file) await page.locator('.view-line').first().waitFor();
  await command('Install Extension from Location');
  await page.getByPlaceholder('Location of the web extension').fill(`http://${address}/proxy/${files.address().port}/`);
  await page.keyboard.press('Enter');
  while (!served.includes('/package.json')) await page.waitForTimeout(100);
  return { ...workbench, served, close: () => workbench.close().finally(() => files.close()) };
}
