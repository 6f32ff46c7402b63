import { spawnSync } from 'node:child_process';
import { chmodSync, linkSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeWhole } from '../../server/src/node/write-whole';
import { folderWith, run } from '../support/command';
import { cli } from '../support/lsp';

const untidy = `user-agent:*\ndisallow:/a\ndisallow:/a/b\n${Array.from({ length: 600 }, (_, at) => `disallow:/p${at}/\n`).join('')}`;
const writers = [['format'], ['check', '--fix'], ['policy', '--block', 'ai-training', '--write']];

describe.skipIf(process.platform === 'win32')('on a nearly full disk', () => {
  const withLittleRoom = (cwd, args, redirect = '') =>
    spawnSync('sh', ['-c', `ulimit -f 4; exec "$@" ${redirect}`, 'sh', process.execPath, cli, ...args], {
      cwd,
      encoding: 'utf8',
    });

  test.each(writers)('%s leaves the file as it was, and exits 2', (...args) => {
    const cwd = folderWith({ 'robots.txt': untidy });
    expect(withLittleRoom(cwd, [...args, 'robots.txt'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('as it was'),
    });
    expect([readFileSync(join(cwd, 'robots.txt'), 'utf8'), readdirSync(cwd)]).toEqual([untidy, ['robots.txt']]);
  });

  test('output that is cut short is exit 2', () => {
    const { status, stderr } = withLittleRoom(
      folderWith({ 'robots.txt': untidy }),
      ['render', 'robots.txt'],
      '> out.txt',
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('Cannot write the output')]);
  });
});

test.each(writers)('%s leaves a read-only file alone', async (...args) => {
  const cwd = folderWith({ 'robots.txt': untidy });
  chmodSync(join(cwd, 'robots.txt'), 0o444);
  expect(await run([...args, 'robots.txt'], { cwd })).toMatchObject({
    code: 2,
    err: expect.stringContaining('read-only'),
  });
  expect(readFileSync(join(cwd, 'robots.txt'), 'utf8')).toBe(untidy);
});

test('a file with a second name is not parted from it', async () => {
  const cwd = folderWith({ 'robots.txt': untidy });
  linkSync(join(cwd, 'robots.txt'), join(cwd, 'twin'));
  expect(await run(['format', 'robots.txt'], { cwd })).toMatchObject({
    code: 2,
    err: expect.stringContaining('hard link'),
  });
});

test('a file that changed since it was read is not replaced', async () => {
  const cwd = folderWith({ 'robots.txt': 'newer' });
  await expect(writeWhole(join(cwd, 'robots.txt'), 'ours', Buffer.from('older'))).rejects.toThrow(
    'changed in the meantime',
  );
  expect([readFileSync(join(cwd, 'robots.txt'), 'utf8'), readdirSync(cwd)]).toEqual(['newer', ['robots.txt']]);
});

describe.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s', (signal) => {
  test.each([[['a']], [['a', 'b']]])('during a write ends the command and leaves no temporary file: %j', (folders) => {
    const cwd = folderWith({
      ...Object.fromEntries(folders.map((folder) => [`${folder}/robots.txt`, untidy])),
      // The signal comes just when the temporary file has been made.
      'signal.cjs': `const fs = require('node:fs'), { writeFileSync } = fs;
        fs.writeFileSync = (...args) => { writeFileSync(...args); process.kill(process.pid, '${signal}'); };`,
    });
    const ended = spawnSync(process.execPath, ['--require', './signal.cjs', cli, 'check', '--fix'], { cwd });
    expect([ended.signal, ...folders.flatMap((folder) => readdirSync(join(cwd, folder)))]).toEqual([
      signal,
      ...folders.map(() => 'robots.txt'),
    ]);
    const changed = folders.filter((folder) => readFileSync(join(cwd, folder, 'robots.txt'), 'utf8') !== untidy);
    expect(changed).toHaveLength(1);
  });
});
