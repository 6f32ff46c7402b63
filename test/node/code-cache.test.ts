import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/command';
import { cli } from '../support/lsp';

/** A copy of the command that has never run, beside a file with one mistake. */
function installed() {
  const cwd = folderWith({ 'robots.txt': 'User-agent: *\nDisalow: /cart/\n' });
  for (const name of ['cli.js', 'cli-main.js', 'lazy'])
    cpSync(join(dirname(cli), name), join(cwd, 'dist', name), { recursive: true });
  const folder = join(cwd, 'dist/cache');
  return {
    folder,
    bundle: join(cwd, 'dist/cli-main.js'),
    caches: () => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []),
    check: (...args) =>
      new Promise((resolve) =>
        execFile(process.execPath, ['dist/cli.js', 'check', 'robots.txt', ...args], { cwd }, (error, out, err) =>
          resolve({ code: error?.code, out, err }),
        ),
      ),
  };
}

const found = { code: 1, out: expect.stringContaining('"Disalow" should be Disallow'), err: '' };

test('first runs at the same time leave one cache, and later runs use it and say the same', async () => {
  const { check, caches } = installed();
  const [first, ...others] = await Promise.all([check(), check(), check()]);
  expect(first).toEqual(found);
  expect(caches()).toHaveLength(1);
  const written = statSync(caches()[0]).mtimeMs;
  expect([...others, await check()]).toEqual([first, first, first]);
  expect(statSync(caches()[0]).mtimeMs).toBe(written);
});

test('a bundle that changed is run as it is now, although its length is the same', async () => {
  const { check, bundle } = installed();
  await check();
  writeFileSync(bundle, readFileSync(bundle, 'latin1').replaceAll(' should be ', ' shall  be '));
  expect((await check()).out).toContain('"Disalow" shall  be Disallow');
});

test.each([0, 8, 100, 100_000])('a cache that was cut to %i bytes is replaced', async (length) => {
  const { check, caches } = installed();
  await check();
  truncateSync(caches()[0], length);
  expect(await check()).toEqual(found);
  expect(statSync(caches()[0]).size).toBeGreaterThan(100_000);
});

test('a damaged cache is not run', async () => {
  const { check, caches } = installed();
  await check();
  writeFileSync(caches()[0], readFileSync(caches()[0], 'latin1').replace(' should be ', ' shXuld be '), 'latin1');
  expect(readFileSync(caches()[0], 'latin1')).toContain('shXuld');
  expect(await check()).toEqual(found);
  expect(readFileSync(caches()[0], 'latin1')).not.toContain('shXuld');
});

test('the command works where no cache can be written', async () => {
  const { check, folder } = installed();
  writeFileSync(folder, '');
  expect(await check()).toEqual(found);
});

test('neither a refused run nor the help makes the cache of a job', async () => {
  const { check, caches } = installed();
  expect((await check('--no-such-flag')).code).toBe(2);
  await check('--help');
  expect(caches()).toEqual([expect.stringContaining('cli-main.js-help-')]);
});
