import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/command';
import { startServer } from '../support/lsp';

test('the editor is asked to pull again when the settings have changed, and only then', async () => {
  const settings = {};
  const server = await startServer({ settings });
  onTestFinished(server.stop);
  const file = server.open('Sitemap: /s.xml\n');
  const afterAnnouncing = async () => {
    await server.connection.sendNotification('workspace/didChangeConfiguration', { settings: null });
    return [(await file.diagnostics()).map(({ code }) => code), server.sent('workspace/diagnostic/refresh').length];
  };
  expect(await afterAnnouncing()).toEqual([['relative-sitemap'], 0]);
  settings.checks = { 'relative-sitemap': 'off' };
  expect(await afterAnnouncing()).toEqual([[], 1]);
});

test('without watchers, a robots-lens.json that comes, changes or breaks takes effect after an edit', async () => {
  const folder = folderWith();
  const server = await startServer({ capabilities: { textDocument: { diagnostic: {} } } });
  onTestFinished(server.stop);
  const file = server.open('Sitemap: /s.xml\n', pathToFileURL(join(folder, 'robots.txt')).href);
  const found = async () => (await file.diagnostics()).map(({ code, severity }) => `${code} ${severity}`).join();
  expect(await found()).toBe('relative-sitemap 1');
  for (const [config, expected] of [
    ['{ "checks": { "relative-sitemap": "hint" } }', 'relative-sitemap 4'],
    ['{ "checks": { "relative-sitemap": "warning" } }', 'relative-sitemap 2'],
    ['{', 'invalid-config 1,relative-sitemap 1'],
  ]) {
    writeFileSync(join(folder, 'robots-lens.json'), config);
    await file.replace([1, 0], [1, 0], '\n');
    await expect.poll(found, { timeout: 20_000 }).toBe(expected);
  }
});
