import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { folderWith, run } from '../support/command';
import { cli } from '../support/lsp';

test.each([
  ['blocks', ''],
  // Node's own stream leaves a pipe so.
  ['does not block', 'process.stdout'],
])('output and messages are whole and in order in one full pipe that %s', async (_, first) => {
  const urls = Array.from({ length: 5_000 }, (_, at) => `/page-${at}`).join('\n');
  const cwd = folderWith({
    'robots.txt': 'User-agent: *\nDisallow: /page-1\n',
    urls,
    'first.js': first,
    'slow.js': 'setTimeout(() => process.stdin.pipe(process.stdout), 500)',
  });
  const args = ['test', 'robots.txt', '--urls', 'urls', '--only', 'blocked'];
  const node = `"${process.execPath}"`;
  const piped = promisify(exec)(`${node} -r ./first.js "${cli}" ${args.join(' ')} 2>&1 | ${node} slow.js`, { cwd });
  const { out, err } = await run(args, { cwd });
  expect(err).toContain('verdicts blocked');
  expect((await piped).stdout === out + err).toBe(true);
});
