import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect, createServer as createRawServer } from 'node:net';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { get } from '../../../server/src/node/fetch';
import { fetchLive } from '../../../server/src/site/live/live-file';
import { selfSignedCertificate } from './authority';
import { answer, listen, redirect, rules, serve, siteWith } from './servers';

const read = (address, settings = {}, cancel = undefined) =>
  fetchLive({ fetch: (url, init) => get(url, init, settings) }, address, cancel);
const unreadable = (cause) => ({ unreadable: expect.stringMatching(`could not be read from here: .*${cause}`) });
const raw = (bytes) => (request) => request.socket.end(bytes);
const encoded = (encoding, body) => answer(200, body, 'text/plain', { 'content-encoding': encoding });
const page = (status, body, headers = {}) => answer(status, `<!doctype html>${body}`, 'text/html', headers);
const longRules = rules + Array.from({ length: 500 }, (_, at) => `Disallow: /${at * 7919}\n`).join('');

const selfSigned = () => createTlsServer(selfSignedCertificate(), answer(200, rules));

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'])
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
});
afterEach(() => vi.unstubAllEnvs());

test.each([
  ["Cloudflare's challenge", page(403, '', { 'cf-mitigated': 'challenge' }), 'Cloudflare.*every URL is open'],
  ["AWS's challenge", answer(202, '', 'text/html', { 'x-amzn-waf-action': 'challenge' }), 'AWS WAF'],
  ["Vercel's challenge", page(429, '', { 'x-vercel-mitigated': 'challenge' }), 'Vercel.*stop crawling'],
  ['a block page without a header', page(403, '<title>Attention Required! | Cloudflare</title>'), 'Cloudflare'],
  ['a challenge with status 200', page(200, 'Request unsuccessful. Incapsula incident ID: 1'), 'Imperva'],
  ["Imperva's bare script", page(200, '<script src="/_Incapsula_Resource?x=1"></script>'), 'Imperva'],
  ['a challenge with status 503', page(503, '<script>window._cf_chl_opt={}</script>'), 'Cloudflare'],
  ["Cloudflare's title", page(200, '<title>Just a moment...</title>'), 'Cloudflare'],
  ["DataDome's page", page(200, '<script>var dd={host:"geo.captcha-delivery.com"}</script>'), 'DataDome'],
  ["Sucuri's script", answer(200, '<script>sucuri_cloudproxy_js=""</script>', 'text/html'), 'Sucuri'],
  ["Vercel's page", page(200, '<title>Vercel Security Checkpoint</title>'), 'Vercel'],
  ["Akamai's page", page(200, '<div id="sec-if-cpt-container">'), 'Akamai'],
  ["another firewall's page", page(200, '<title>One moment, please...</title>'), 'a firewall'],
  ['an unknown encoding', encoded('zstd', Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 1])), 'zstd'],
  ['a waiting page', page(202, '<p>Wait'), 'waiting page'],
  ['407', answer(407), 'proxy'],
  ['511', answer(511), 'sign in'],
  ['206', answer(206, rules), 'only a part'],
  ['999', answer(999), 'no HTTP status'],
  ['a reset', (request) => request.socket.resetAndDestroy(), 'closed before.*If crawlers fare the same.*12 hours'],
  ['a short body', raw(`HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n${rules}`), '(cut off|closed before)'],
  [
    'a missing last chunk',
    raw('HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n1\r\n#\r\n'),
    '(closed before|not valid HTTP)',
  ],
  ['cut-off gzip', encoded('gzip', gzipSync(longRules).subarray(0, 400)), 'cut off'],
  ['cut-off Brotli', encoded('br', brotliCompressSync(longRules).subarray(0, 400)), 'cut off'],
  ['false gzip', encoded('gzip', rules), 'decompressed'],
  ['another protocol', raw('SSH-2.0\r\n'), 'not valid HTTP'],
  ['endless headers', answer(200, rules, 'text/plain', { 'x-long': 'a'.repeat(300_000) }), 'too large'],
])('%s is no answer of the site', async (_name, handler, cause) => {
  const live = await read(await serve(handler));
  expect(live).toMatchObject(unreadable(cause));
  expect(live).not.toHaveProperty('text');
});

test('a closed port, an untrusted certificate and a server without TLS are no answers either', async () => {
  const closed = createRawServer();
  const address = await listen(closed);
  closed.close();
  expect(await read(`http://${address}`)).toMatchObject(unreadable('refused'));
  const untrusted = `https://${await listen(selfSigned())}`;
  expect(await read(untrusted)).toMatchObject(unreadable('certificate is not trusted'));
  expect(await read(untrusted, { proxyStrictSSL: false })).toMatchObject(unreadable('certificate is not trusted'));
  expect(await read(`https://${await listen(createServer())}`)).toMatchObject(unreadable('no TLS connection'));
});

test.each([
  ['a 17 KB header', answer(200, rules, 'text/plain', { 'content-security-policy': 'a'.repeat(17_000) })],
  ['gzip', encoded('gzip', gzipSync(rules))],
  ['a charset given as its encoding', encoded('UTF-8', rules)],
  ['Brotli', encoded('br', brotliCompressSync(rules))],
])('a healthy answer with %s is read', async (_name, handler) => {
  expect(await read(await serve(handler))).toMatchObject({ text: rules, closedTo: [], notes: [] });
});

test("a page that only loads a firewall's script is the site's own answer", async () => {
  const live = await read(
    await serve(page(200, `<script src="/_Incapsula_Resource"></script>${'<p>Our shop'.repeat(500)}`)),
  );
  expect(live.httpProblem.meaning).toContain('an HTML page in place');
});

test('a 5xx status closes the site, and says for how long Google holds to that', async () => {
  const { closedTo, httpProblem } = await read(await serve(answer(503, rules)));
  expect([closedTo.length, httpProblem.meaning]).toEqual([2, expect.stringMatching(/12 hours.*30 days.*no file/)]);
});

test.each([
  '<title>Please wait</title>',
  '<title>Just a moment, we are updating</title>',
  '<title>Access denied</title>',
  '<script src="/_Incapsula_Resource"></script>Back soon',
  '<h1>Service Unavailable</h1>https://errors.edgesuite.net/6',
])("a 503 with %s is the site's own answer", async (body) => {
  expect((await read(await serve(page(503, body)))).httpProblem).toMatchObject({ closesSite: true });
});

test('five redirects are followed and named, raw UTF-8 too', async () => {
  const site = await serve((request, response) => {
    const hop = Number(request.url.slice(1)) || 0;
    if (request.url === '/caf%C3%A9.txt') return answer(200, rules)(request, response);
    return raw(`HTTP/1.1 301 Moved\r\nlocation: /${hop < 4 ? hop + 1 : 'café.txt'}\r\n\r\n`)(request);
  });
  expect(await read(site)).toMatchObject({
    text: rules,
    notes: [expect.stringContaining(`redirects to ${site}/caf%C3%A9.txt`)],
  });
});

test('no sixth redirect is followed, and none that leaves http', async () => {
  const site = await siteWith(() => ({ other: redirect('/robots.txt') }));
  expect([(await read(site.origin)).httpProblem.meaning, site.asked.length]).toEqual([
    expect.stringContaining('more than 5'),
    6,
  ]);
  expect((await read(await serve(redirect('data:,x')))).httpProblem.meaning).toContain('no http or https');
});

test('a request says who makes it', async () => {
  const site = await serve((request, response) => response.end(`# ${request.headers['user-agent']}`));
  expect((await read(site)).text).toBe('# robots-lens');
});

test('a file past the limit is cut at the end of a line', async () => {
  const line = `Disallow: /${'é'.repeat(500)}\n`;
  const { text } = await read(await serve(answer(200, rules + line.repeat(6000))));
  expect([text.endsWith(line), Buffer.byteLength(text) < 4.5 * 2 ** 20]).toEqual([true, true]);
});

test('what was not read as typed is named', async () => {
  const site = await serve(answer(200, rules));
  expect((await read(`${site}/preview/robots.txt`)).notes).toEqual([
    expect.stringContaining('not /preview/robots.txt'),
  ]);
  expect((await read(site.replace('//', '//me:secret@'))).notes).toEqual([expect.stringContaining('not sent')]);
  expect(await read(site.slice('http://'.length))).toMatchObject({ origin: site, text: rules, notes: [] });
});

test('a request that can be cancelled still has its time limit', async () => {
  const live = await read(await serve(() => {}), {}, new AbortController().signal);
  expect(live).toMatchObject(unreadable('within 10 s'));
});

test('cancelling ends the request and gives no result', async () => {
  const cancel = new AbortController();
  const site = await serve(() => cancel.abort(new Error('Cancelled')));
  await expect(read(site, {}, cancel.signal)).rejects.toThrow('Cancelled');
});

describe('a proxy', () => {
  /** Joins every tunnel to `target`, whatever host is asked for, or refuses it with a status. */
  async function proxyTo(target) {
    const asked = [];
    const server = createServer().on('connect', (request, socket) => {
      asked.push([request.url, request.headers['proxy-authorization']].filter(Boolean).join(' '));
      if (typeof target === 'number') return socket.end(`HTTP/1.1 ${target} No\r\n\r\n`);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(Number(target.split(':').at(-1)), '127.0.0.1').on('error', () => {})).pipe(socket);
    });
    return { asked, proxy: `http://${await listen(server)}` };
  }

  test('comes from the environment, unless NO_PROXY names the host', async () => {
    const site = await serve(answer(200, rules));
    const { asked, proxy } = await proxyTo(site);
    vi.stubEnv('HTTP_PROXY', proxy).stubEnv('NO_PROXY', '127.0.0.1');
    expect(await read('http://shop.test')).toMatchObject({ text: rules });
    expect(await read(site)).toMatchObject({ text: rules });
    expect(asked).toEqual(['shop.test:80']);
  });

  test("comes from the editor's settings first", async () => {
    const site = await serve(answer(200, rules));
    const { asked, proxy } = await proxyTo(await listen(selfSigned()));
    vi.stubEnv('HTTPS_PROXY', (await proxyTo(403)).proxy);
    expect(await read('shop.test', { proxy })).toMatchObject(unreadable('certificate'));
    const settings = { proxy, proxyStrictSSL: false, proxyAuthorization: 'Basic eDp5', noProxy: ['127.0.0.1'] };
    expect(await read('shop.test', settings)).toMatchObject({ text: rules });
    expect(await read(site, settings)).toMatchObject({ text: rules });
    expect(asked).toEqual(['shop.test:443', 'shop.test:443 Basic eDp5']);
  });

  test.each([403, 407, 502])('that answers %i is not taken for the site', async (status) => {
    vi.stubEnv('ALL_PROXY', (await proxyTo(status)).proxy.replace('http://', ''));
    for (const site of ['http://shop.test', 'https://shop.test'])
      expect(await read(site)).toMatchObject(unreadable(`the proxy answered ${status}`));
  });

  test.each(['socks5', 'socks5h'])('is used if it speaks %s, and refused if it speaks socks4', async (scheme) => {
    const site = await siteWith(() => ({ other: answer(200, rules) }));
    let tunnels = 0;
    const socks = await listen(
      createRawServer(async (socket) => {
        await once(socket, 'data');
        socket.write(Buffer.from([5, 0]));
        await once(socket, 'data');
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
        tunnels++;
        socket.pipe(connect(Number(new URL(site.origin).port), '127.0.0.1').on('error', () => {})).pipe(socket);
      }),
    );
    vi.stubEnv('ALL_PROXY', `socks4://${socks}`);
    expect([await read(site.origin), site.asked]).toMatchObject([unreadable('socks4:// one'), []]);
    vi.stubEnv('ALL_PROXY', `${scheme}://${socks}`);
    expect([await read(site.origin, { proxyStrictSSL: false }), tunnels]).toMatchObject([{ text: rules }, 1]);
  });

  test('with a bad address is named as the cause, without its password', async () => {
    const live = await read(await serve(answer(200, rules)), { proxy: 'http://me:secret@[' });
    expect(live).toMatchObject(unreadable("proxy's address"));
    expect(live.unreadable).not.toContain('secret');
  });
});
