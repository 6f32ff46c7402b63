import { chromium } from 'playwright-core';
import { scratch } from '../support/folders';
import { findBrowser } from './programs';

const args = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  // It can reach nothing but loopback. To intercept its requests instead would turn its caches off.
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
export const viewport = { width: 1400, height: 860 };
const window = { viewport, permissions: ['clipboard-read', 'clipboard-write'] };

/** A headless page in a browser of its own. */
export async function openPage() {
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  return { page: await browser.newPage(window), close: () => browser.close() };
}

/** A page for one window after another. Only a browser with a profile on disk keeps the scripts that it has compiled. */
export async function openLastingPage() {
  const browser = await chromium.launchPersistentContext(scratch(), {
    executablePath: findBrowser('chromium-headless-shell'),
    args: [...args, '--disable-gpu'],
    ...window,
  });
  return browser.pages()[0];
}
