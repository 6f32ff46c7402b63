import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { logLine } from '../lists/helpers';
import { folderWith, run } from '../support/command';

const robots =
  'User-agent: *\nDisallow: /cart\nAllow: /cart/help\nDisallow: /unused\n\nUser-agent: GPTBot\nDisallow: /\n';
const log = [
  ...['/', '/cart/1', '/cart/2', '/cart/2', '/cart/help'].map((url) => logLine(url)),
  ...['/robots.txt', '/a'].map((url) => logLine(url, 'GPTBot/1.2')),
  logLine('/', 'ClaudeBot/1.0'),
  logLine('/cart/3', 'Mozilla/5.0 Firefox/140.0'),
  logLine('/cart/3', 'NewBot/1'),
  '192.0.2.7 is not a request\n',
].join('');

const traffic = (args, files = {}, input = '') =>
  run(['traffic', ...args.split(' ')], { cwd: folderWith({ 'robots.txt': robots, 'a.log': log, ...files }), input });

it("counts each crawler's requests and each rule's, but no person's and no fetch of the file", async () => {
  const { code, out } = await traffic('robots.txt a.log --format json');
  expect(JSON.parse(out)).toMatchObject({
    requests: 10,
    unreadable: 1,
    crawlers: [
      {
        agent: 'Googlebot',
        requests: 5,
        blocked: 3,
        examples: [
          { url: '/cart/2', line: 2 },
          { url: '/cart/1', line: 2 },
        ],
      },
      { agent: 'GPTBot', requests: 2, blocked: 1, isOpenToAi: false },
      { agent: 'ClaudeBot', requests: 1, blocked: 0, isOpenToAi: true },
    ],
    rules: [
      { line: 2, requests: 3 },
      { line: 3, requests: 1 },
      { line: 4, requests: 0 },
      { line: 7, requests: 1 },
    ],
  });
  expect(code).toBe(0);
});

it('adds up files, gzipped and piped too', async () => {
  const { out } = await traffic('robots.txt a.log b.gz - --format csv', { 'b.gz': gzipSync(log) }, gzipSync(log));
  expect(out).toBe('agent,requests,blocked,undecided\nGooglebot,15,9,0\nGPTBot,6,3,0\nClaudeBot,3,0,0\n');
});

it("says what it cannot know in every format, and shows no visitor's address", async () => {
  for (const format of ['text', 'json', 'csv']) {
    const { out, err } = await traffic(`robots.txt a.log --format ${format}`);
    expect(out + err).toMatch(/1 line could not be read[^]*1 request from bots[^]*forge[^]*as it was at this check/);
    expect(out + err).not.toContain('192.0.2');
  }
});

it('says unreadable lines first, and exits 2 if they are much of any one log', async () => {
  expect(await traffic('robots.txt a.log')).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^a.log: 1 line could/),
  });
  const files = { 'a.log': logLine('/').repeat(1000), 'b.log': logLine('/') + 'started worker\n'.repeat(9) };
  const said = /b.log: 9 lines could not be read.*more than 5% of its 10 lines/;
  for (const format of ['text', 'json', 'csv']) {
    const { code, out, err } = await traffic(`robots.txt a.log b.log --format ${format}`, files);
    const first = format === 'json' ? JSON.parse(out).notes[0] : (format === 'csv' ? err : out).split('\n')[0];
    expect([code, first]).toEqual([2, expect.stringMatching(said)]);
  }
});

it.each([
  ['no User-Agent field', '192.0.2.7 - - [01/Oct/2026:08:00:00 +0000] "GET /cart HTTP/1.1" 200 5\n', 2],
  ['a dash', logLine('/cart', '-'), 0],
  ['a dash in JSON', '{"request_uri":"/cart","http_user_agent":"-"}\n', 0],
  ['an empty value in JSON', '{"request_uri":"/cart","http_user_agent":""}\n', 0],
  ['a dash in W3C', '#Fields: cs-uri-stem cs(User-Agent)\n/cart -\n', 0],
])('most lines have %s', async (_name, line, expected) => {
  const { code, out } = await traffic('robots.txt a.log', {
    'a.log': line.repeat(50) + logLine('/', 'bingbot/2').repeat(5),
  });
  const isSaidFirst = /^a.log: No User-Agent.* 50 requests.*more than 5% of its 55 lines/.test(out);
  expect([code, isSaidFirst]).toEqual([expected, expected === 2]);
});

it('names open AI crawlers and unused rules, and keeps control characters off the terminal', async () => {
  const { out } = await traffic('robots.txt a.log', { 'a.log': log + logLine('/cart\x1b[2J', 'bingbot/2') });
  expect(out).toMatch(/not shut out\n- ClaudeBot: 1 request\n[^]*no request\n- Disallow: \/unused \(line 4\)/);
  expect(out).toContain('/cart\\u001b[2J');
});

it.each([
  ['no readable line', 'hello\n', /Cannot read a.log: no line is a request/],
  [
    'no headers',
    '192.0.2.7 - - [01/Oct/2026:08:00:00 +0000] "GET / HTTP/1.1" 200 5\n',
    /does not record the User-Agent/,
  ],
  ['damaged gzip', gzipSync(log).subarray(0, 99), /gzip/],
])('refuses a log with %s', async (_name, content, cause) =>
  expect(await traffic('robots.txt a.log', { 'a.log': content })).toEqual({
    code: 2,
    out: '',
    err: expect.stringMatching(cause),
  }),
);

it("gives a generator's own lines, and exits 2 for requests that a hole could decide", async () => {
  const code =
    "export default function robots() {\n  return { rules: { disallow: ['/cart/1',\n `/a${process.env.X}`] } };\n}\n";
  const done = await traffic('app/robots.ts a.log --format json', { 'app/robots.ts': code });
  const { crawlers, rules } = JSON.parse(done.out);
  expect([done.code, crawlers[1].undecided, rules[0]]).toEqual([
    2,
    1,
    { line: 2, text: 'Disallow: /cart/1', requests: 1 },
  ]);
});

it('streams a log that is larger than its heap, and than the limit for other input', async () => {
  const big = Array.from({ length: 300_000 }, (_, at) =>
    logLine(`/cart/${at}`, `Googlebot/2.1 (build ${at}; ${'x'.repeat(60)})`),
  ).join('');
  const cwd = folderWith({ 'robots.txt': robots, 'a.log': big });
  const { out } = await run(['traffic', 'robots.txt', 'a.log', '--format', 'csv'], {
    cwd,
    nodeFlags: ['--max-old-space-size=48'],
  });
  expect(out).toContain('Googlebot,300000,300000');
});
