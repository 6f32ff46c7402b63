import { expect, onTestFinished, test } from 'vitest';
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
