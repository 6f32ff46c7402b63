import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { folderWith, run } from '../support/command';
import { cli } from '../support/lsp';

test('long output is whole and in order when its pipe does not block, and fills up', async () => {
  const urls = Array.from({ length: 20_000 }, (_, at) => `/page-${at}`).join('\n');
  // Node's own stream makes the pipe so, as one for standard error does after `2>&1`.
  const cwd = folderWith({ 'robots.txt': 'User-agent: *\nDisallow: /page-1\n', urls, 'first.js': 'process.stdout' });
  const args = ['test', 'robots.txt', '--urls', 'urls', '--only', 'blocked'];
  const child = spawn(process.execPath, ['-r', './first.js', cli, ...args], { cwd });
  // It prints its count after all the rows, none of which has been read by then.
  await new Promise((resolve) => child.stderr.once('data', resolve));
  expect(await text(child.stdout)).toBe((await run(args, { cwd })).out);
});
