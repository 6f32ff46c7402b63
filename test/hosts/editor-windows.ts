import { existsSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openLastingPage, openPage, viewport } from '../editor/browser';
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
  const moreEnv = { NODE_COMPILE_CACHE: join(home, 'compiled'), NODE_EXTRA_CA_CERTS: '' };
  const [server, page] = await Promise.all([
    startCodeServer(program, { home, moreFlags, moreEnv, ...options }),
    openLastingPage(),
  ]);
  return { home, server, page, devTools: await page.context().newCDPSession(page) };
}

const thrifty = {
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  'editor.experimental.asyncTokenization': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'typescript.tsserver.useSyntaxServer': 'never',
};

/** Servers, each with its page, that have no window now. They end with this process. */
const idle = [];

/** A server and a page that earlier tests may have used, which halves the start of a window. Nothing that they stored is left. */
export async function sharedWindow({ settings, ...options }) {
  const kind = JSON.stringify(options);
  const at = idle.findIndex((each) => each.kind === kind);
  const shared = at < 0 ? { kind, ...(await startShared(options)) } : idle.splice(at, 1)[0];
  const { home, server, page, devTools } = shared;
  const origin = `http://${server.address}`;
  rmSync(join(home, 'data/User'), { recursive: true, maxRetries: 3 });
  writeSettings(home, { ...thrifty, ...settings });
  await devTools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'cookies,indexeddb,local_storage' });
  await page.setViewportSize(viewport);
  await page.mouse.move(0, 0);

  let isOpen = true;
  async function close() {
    if (!isOpen) return;
    isOpen = false;
    // Within one origin the page keeps its process, and with it the compiled workbench.
    await page.goto(`${origin}/healthz`);
    await page.evaluate(() => sessionStorage.clear());
    idle.push(shared);
  }
  return { server, page, close };
}
