import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { folderWith, run } from '../support/command';
import { cli } from '../support/lsp';
import { awkwardShapes } from '../support/shapes';

const fine = 'User-agent: *\nDisallow: /cart/\n';
const closed = 'User-agent: *\nDisallow: /\n';
const json = async (args, options) => JSON.parse((await run([...args, '--format', 'json'], options)).out);

describe('check', () => {
  test('prints a code frame without colour, and exits 1 on an error', async () => {
    expect(await run(['check', '-'], { input: closed })).toEqual({
      code: 1,
      err: '',
      out: expect.stringMatching(
        /^-:2:1: error: .* \[blocks-everything\]\n {2}2 \| Disallow: \/\n {4}\| \^{11}\n\n1 error, 0 warnings/,
      ),
    });
    expect((await run(['check', '-'], { input: `${fine}Disallow: /cart/a\n` })).code).toBe(0);
  });

  test('searches folders, skipping node_modules and other text files', async () => {
    const cwd = folderWith({
      'a/robots.txt': fine,
      'b/robots.txt.liquid': fine,
      'notes.txt': 'x',
      'robots.txt.ts': 'x',
      'node_modules/robots.txt': 'x',
    });
    expect((await json(['check'], { cwd })).files).toEqual(
      [join('a', 'robots.txt'), join('b', 'robots.txt.liquid')].map((path) => ({ path, diagnostics: [] })),
    );
  });

  test('a missing file gets one line, and the others are still checked', async () => {
    const { code, out, err } = await run(['check', 'gone.txt', 'robots.txt', '--format', 'json'], {
      cwd: folderWith({ 'robots.txt': closed }),
    });
    expect([code, err]).toEqual([2, 'robots-lens: Cannot read gone.txt: no such file or directory.\n']);
    expect(JSON.parse(out).files[0].diagnostics).toMatchObject([
      { code: 'blocks-everything', severity: 'error', line: 2 },
    ]);
  });

  test('--root and --site reach the checks', async () => {
    const cwd = folderWith({
      'robots.txt': fine,
      'out/sitemap.xml': '<urlset><url><loc>https://a.test/cart/1</loc></url></urlset>',
    });
    expect((await run(['check', '--root', 'out'], { cwd })).out).toContain('[blocked-sitemap-url]');
    expect((await run(['check', '--root', 'out', '--site', 'b.test'], { cwd })).code).toBe(0);
  });

  test('--fix writes through a link, keeps the mode, and applies only safe fixes', async () => {
    const cwd = folderWith({ 'real.txt': `${fine}Disallow: /cart/a\nDisalow: /b\n` });
    chmodSync(join(cwd, 'real.txt'), 0o640);
    symlinkSync('real.txt', join(cwd, 'robots.txt'));
    expect((await run(['check', '--fix', 'robots.txt'], { cwd })).code).toBe(1);
    expect(readFileSync(join(cwd, 'real.txt'), 'utf8')).toBe(`${fine}Disalow: /b\n`);
    expect([
      lstatSync(join(cwd, 'robots.txt')).isSymbolicLink(),
      statSync(join(cwd, 'real.txt')).mode & 0o777,
      readdirSync(cwd).length,
    ]).toEqual([true, 0o640, 2]);
  });

  test('GitHub annotations hold no command from the file or its name', async () => {
    const cwd = folderWith({ 'a,b::c/robots.txt': `${fine}Disallow: /100%0A::error::x#y\n` });
    expect((await run(['check', '--format', 'github'], { cwd })).out).toMatch(
      /^::warning file=a%2Cb%3A%3Ac\/robots.txt,line=3,.*title=comment-in-path::.*100%250A.*\n0 errors, 1 warning and 0 notes in a,b::c\/robots.txt.\n$/,
    );
  });

  test('SARIF names its rules and places', async () => {
    const {
      version,
      runs: [{ tool, results }],
    } = JSON.parse((await run(['check', '--format', 'sarif'], { cwd: folderWith({ 'a b/robots.txt': closed }) })).out);
    expect([version, tool.driver.rules.some(({ id }) => id === results[0].ruleId)]).toEqual(['2.1.0', true]);
    expect(results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'a%20b/robots.txt' },
      region: { startLine: 2, startColumn: 1, endColumn: 12 },
    });
  });
});

describe('test', () => {
  test('answers URL by URL, with lines from 1', async () => {
    expect((await json(['test', '-', '/cart/1', '/', '--agent', 'googlebot'], { input: fine })).results).toEqual([
      { url: '/cart/1', agent: 'Googlebot', allowed: false, line: 2 },
      { url: '/', agent: 'Googlebot', allowed: true, line: null },
    ]);
  });

  test('--expect and --reading decide the exit code', async () => {
    const exit = async (...args) =>
      (
        await run(['test', '-', '/a', '--agent', 'GPTBot', '--expect', 'allowed', ...args], {
          input: 'User-agent: *\nDisalow: /a',
        })
      ).code;
    expect([await exit(), await exit('--reading', 'google')]).toEqual([0, 1]);
  });

  test('a list is read as people save it, and a bad line stops nothing', async () => {
    const cwd = folderWith({ 'robots.txt': fine, 'urls.txt': '\uFEFF/cart/1\r\n\r\n=bad\r\n /b \r\n' });
    const { code, out, err } = await run(
      ['test', 'robots.txt', '--urls', 'urls.txt', '--agent', '*', '--format', 'csv'],
      { cwd },
    );
    expect(out).toMatch(
      /^url,agent,verdict,line,notes\n\/cart\/1,\*,blocked,2,\n'=bad,\*,error,,.*\n\/b,\*,allowed,,\n$/,
    );
    expect([code, err]).toEqual([2, expect.stringContaining('1 of 3 verdicts cannot be told')]);
  });

  test('a long list is valid JSON, and a closed pipe is no crash', async () => {
    const cwd = folderWith({ 'robots.txt': fine, 'urls.txt': '/cart/1\n'.repeat(20_000) });
    expect((await json(['test', 'robots.txt', '--urls', 'urls.txt'], { cwd })).results).toHaveLength(80_000);
    const child = spawn(process.execPath, [cli, 'test', 'robots.txt', '--urls', 'urls.txt'], { cwd });
    let err = '';
    child.stderr.on('data', (data) => (err += data));
    child.stdout.once('data', () => child.stdout.destroy());
    expect([(await once(child, 'close'))[0], err]).toEqual([0, '']);
  });
});

test('diff exits 1 on a difference and 0 on a tidy-up', async () => {
  const cwd = folderWith({ old: fine, tidy: `# note\n${fine}`, new: `${fine}User-agent: GPTBot\nDisallow:\n` });
  expect(await run(['diff', 'old', 'tidy'], { cwd })).toMatchObject({
    code: 0,
    out: expect.stringContaining('no crawler is affected'),
  });
  expect(await run(['diff', 'old', 'new', '--format', 'markdown'], { cwd })).toMatchObject({
    code: 1,
    out: expect.stringContaining('**GPTBot**\n- **Now allowed:**'),
  });
  expect(await json(['diff', 'old', 'new'], { cwd })).toMatchObject({
    complete: true,
    changes: [{ agent: 'GPTBot', url: '/cart/page', before: false, after: true }],
  });
});

test('access, policy and format work on one file', async () => {
  const cwd = folderWith({ 'robots.txt': 'user-agent:*\ndisallow:/a' });
  const content = () => readFileSync(join(cwd, 'robots.txt'), 'utf8');
  const exit = async (...args) => (await run([...args, 'robots.txt'], { cwd })).code;
  expect([await exit('format', '--check'), await exit('format'), await exit('format', '--check')]).toEqual([1, 0, 0]);
  const { out } = await run(['policy', 'robots.txt', '--block', 'ai-training'], { cwd });
  expect(content()).toBe('User-agent: *\nDisallow: /a\n');
  expect([await exit('policy', '--block', 'ai-training', '--write'), content()]).toEqual([0, out]);
  expect((await run(['access', 'robots.txt'], { cwd })).out).toMatch(
    /^Search open · AI training (\d+) of \1 blocked\n/,
  );
});

test.each([['check', '--fix'], ['format'], ['policy', '--block', 'ai-training', '--write']])(
  '%s never rewrites a file that is not UTF-8',
  async (...args) => {
    const bytes = Buffer.from(`# café\n${fine}disallow:/cart/a\n`, 'latin1');
    const cwd = folderWith({ 'robots.txt': bytes });
    expect((await run([...args, 'robots.txt'], { cwd })).err).toContain('not UTF-8');
    expect(readFileSync(join(cwd, 'robots.txt'))).toEqual(bytes);
  },
);

test.each([
  [[], 'Give a command'],
  [['frob'], 'unknown command'],
  [['check', '--frob'], "unknown option '--frob'"],
  [['check', '--format', 'xml'], 'text, json, github, sarif'],
  [['check'], 'No robots.txt found'],
  [['check', '--root', 'gone'], 'takes a folder'],
  [['check', 'ftp://a.test/'], 'not an http or https address'],
  [['check', '-', '--fix'], 'needs a local file'],
  [['test', '-'], 'at least one URL'],
  [['test', '.', '/'], 'Cannot read .'],
  [['diff', '-'], 'two files'],
  [['policy', '-', '--block', 'all'], 'ai-training'],
  [['lsp'], '--stdio'],
])('%j gets one line and exit 2', async (args, reason) => {
  const { code, out, err } = await run(args, { cwd: folderWith(), input: fine });
  expect([code, out, err.split('\n')]).toEqual([2, '', [expect.stringContaining(reason), '']]);
});

test.each([
  ['check', 'a'],
  ['check', 'a', '--format', 'json'],
  ['test', 'a', '/\x1b[2J'],
  ['access', 'a'],
  ['diff', '-', 'a'],
])('no control character reaches the terminal: %s %s %s', async (...args) => {
  const cwd = folderWith({ a: 'User-agent: \x1b]0;x\x07\x9b\nUser-agent: *\nDisallow: /\x1b[2J\x9b\u202E\n' });
  const { out, err } = await run(args, { cwd, input: fine });
  expect(out).not.toBe('');
  expect(out + err).not.toMatch(/[^\P{Cc}\n]|\u202E/u);
});

describe('limits, under a memory cap', () => {
  const nodeFlags = ['--max-old-space-size=200'];

  test('input over 32 MiB is refused, from a file or a pipe', async () => {
    const input = Buffer.alloc(33 * 2 ** 20, '#');
    for (const name of ['big.txt', '-']) {
      expect(await run(['check', name], { cwd: folderWith({ 'big.txt': input }), input, nodeFlags })).toMatchObject({
        code: 2,
        err: expect.stringContaining('32 MiB'),
      });
    }
  });

  test.each(['\n', 'Disallow: /a\n', '# note\r\n', 'a'])('input of %j just under it is checked', async (piece) => {
    const cwd = folderWith({ 'big.txt': `User-agent: *\n${piece.repeat((31 * 2 ** 20) / piece.length)}` });
    expect(await run(['check', 'big.txt'], { cwd, nodeFlags })).toMatchObject({
      code: 1,
      out: expect.stringContaining('[file-too-large]'),
    });
  });

  test('a sitemap that unpacks to a gigabyte is refused', async () => {
    const bomb = Buffer.concat(Array(64).fill(gzipSync(Buffer.alloc(2 ** 24, ' '))));
    const cwd = folderWith({ 'robots.txt': 'Sitemap: https://a.test/s.xml.gz\n', 's.xml.gz': bomb });
    expect((await run(['check'], { cwd, nodeFlags })).out).toContain('unpacks to more than 50 MiB');
  });

  test.each(Object.entries(awkwardShapes))('500 KiB of %s is checked', async (_name, make) => {
    const { code, out } = await run(['check', '-', '--format', 'json'], { input: make(511_000), nodeFlags });
    expect([code < 2, JSON.parse(out).files.length]).toEqual([true, 1]);
  });
});
