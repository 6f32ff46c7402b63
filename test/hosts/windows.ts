import { existsSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openLastingBrowser, openPage } from '../editor/browser';
import { startCodeServer, writeSettings } from '../editor/code-server';
import { findCodeServer } from '../editor/programs';
import { scratch } from '../support/folders';

/** A blank page with a server and a browser of its own, as on a user's first day. */
export async function freshWindow(options) {
  let removeHome;
  const home = scratch({}, (remove) => (removeHome = remove));
  const server = await startCodeServer(findCodeServer(), { home, ...options });
  const { page, close } = await openPage();
  return { server, page, close: () => close().then(server.stop).then(removeHome) };
}

/** The built-in extensions that the tests meet. The other eighty slow the start of each window. */
const builtIn = [
  'node_modules',
  'theme-defaults',
  'go',
  'html',
  'javascript',
  'json',
  'markdown-basics',
  'markdown-language-features',
  'typescript-basics',
  'typescript-language-features',
  'xml',
];

function onlyBuiltIn(program) {
  const all = ['share/code-server', '.']
    .map((root) => join(dirname(realpathSync(program)), '..', root, 'lib/vscode/extensions'))
    .find(existsSync);
  if (!all) return [];
  const few = scratch();
  for (const name of builtIn) symlinkSync(join(all, name), join(few, name));
  return ['--builtin-extensions-dir', few];
}

async function startShared(options) {
  const [program, home] = [findCodeServer(), scratch()];
  // Otherwise the extension host of a closed window may wait for hours for it to come back.
  const moreFlags = [...onlyBuiltIn(program), '--reconnection-grace-time', '5'];
  const [server, browser] = await Promise.all([
    startCodeServer(program, { home, moreFlags, ...options }),
    openLastingBrowser(),
  ]);
  return { home, server, browser };
}

/** Without a graphics card, what moves is drawn by the processor. */
const still = { 'workbench.reduceMotion': 'on', 'editor.cursorBlinking': 'solid' };

/** Servers, each with its browser, that have no window now. They end with this process. */
const idle = [];

/** A blank page on a server and in a browser that earlier tests may have used. Nothing that those stored is left. */
export async function sharedWindow({ settings, ...options }) {
  const kind = JSON.stringify(options);
  const at = idle.findIndex((each) => each.kind === kind);
  const shared = at < 0 ? { kind, ...(await startShared(options)) } : idle.splice(at, 1)[0];
  const { home, server, browser } = shared;
  rmSync(join(home, 'data/User'), { recursive: true, maxRetries: 3 });
  writeSettings(home, { ...still, ...settings });
  const page = await browser.newPage();
  const devTools = await browser.newCDPSession(page);
  await devTools.send('Storage.clearDataForOrigin', {
    origin: `http://${server.address}`,
    storageTypes: 'cookies,indexeddb,local_storage',
  });
  return { server, page, close: () => page.close().then(() => void idle.push(shared)) };
}
