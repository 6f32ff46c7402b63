import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import * as vscode from 'vscode';
import { codesOf, command, eventually, open, setLine } from './helpers';

/** The language servers that this extension host has started. */
function serverIds() {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(
      ([, parent, ...args]) => Number(parent) === process.pid && args.some((arg) => arg.endsWith('dist/server.js')),
    )
    .map(([id]) => Number(id));
}

suite('server', () => {
  const endings = {
    'a crash': (id) => process.kill(id, 'SIGKILL'),
    'the command': () => command('robotsTxt.restartServer'),
  };
  for (const [cause, end] of Object.entries(endings))
    test(`starts again after ${cause}`, async function () {
      if (process.platform === 'win32') this.skip();
      const editor = await open('User-agent: *\nDisalow: /a\n');
      await eventually(() => assert.deepEqual(codesOf(editor), ['2 misspelled-field']));
      const [id] = serverIds();
      await end(id);
      await eventually(() =>
        assert.deepEqual(
          serverIds().map((each) => each === id),
          [false],
        ),
      );
      await setLine(editor, 1, 'Disallow: a');
      await eventually(() => assert.deepEqual(codesOf(editor), ['2 invalid-path']));
    });

  test('fetches the live file only when asked', async () => {
    const requested = [];
    const site = createServer((request, response) => {
      requested.push(request.url);
      response.setHeader('content-type', 'text/plain').end('User-agent: *\nDisallow: /\n');
    });
    await once(site.listen(0, '127.0.0.1'), 'listening');
    try {
      const origin = `http://127.0.0.1:${site.address().port}`;
      const editor = await open(`Sitemap: ${origin}/sitemap.xml\n`);
      await eventually(() => assert.deepEqual(codesOf(editor), ['1 local-sitemap']));
      await command('robotsTxt.openLive', { url: `${origin}/a/page` });
      await eventually(() => assert.deepEqual(codesOf(vscode.window.activeTextEditor), ['2 blocks-everything']));
      assert.deepEqual(requested, ['/robots.txt']);
    } finally {
      site.close();
    }
  });
});
