import { chromium } from 'playwright-core';
import { findBrowser } from './programs';

/** A headless page that can reach nothing but loopback. */
export async function openPage() {
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  const context = await browser.newContext({
    viewport: { width: 1400, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  // Webviews load their files from a made-up host, which the workbench's service worker answers.
  await context.route(
    (url) => url.protocol.startsWith('http') && url.hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  return { page: await context.newPage(), close: () => browser.close() };
}
