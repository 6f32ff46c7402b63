import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { run } from '../../support/command';
import { scratch } from '../../support/folders';
import { startServer } from '../../support/lsp';
import { authority, certificateFor } from './authority';
import { answer, listen, page, redirect, rules, serve, urlset } from './servers';

const authorityFile = join(scratch({ 'authority.pem': authority.cert }), 'authority.pem');

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy', 'node_tls_reject_unauthorized'])
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
  vi.stubEnv('NODE_EXTRA_CA_CERTS', authorityFile);
});
afterEach(() => void vi.unstubAllEnvs());

/** Its sitemap lists a page that its rules block. */
async function shop(certificate = certificateFor('127.0.0.1')) {
  const asked = [];
  const server = createTlsServer(certificate, (request, response) => {
    asked.push(request);
    const origin = `https://${request.headers.host}`;
    const handlers = {
      '/robots.txt': answer(200, `${rules}Sitemap: ${origin}/sitemap.xml\n`),
      '/sitemap.xml': answer(200, urlset(`${origin}/`, `${origin}/cart/a`), 'application/xml'),
    };
    (handlers[request.url] ?? page())(request, response);
  });
  const host = await listen(server);
  return { host, origin: `https://${host}`, asked };
}

/** Whatever it is asked for, it leads to this one site. `refusal` gives the status for a request that it turns down. */
async function proxyTo({ host }, refusal = undefined, server = createServer()) {
  const tunnels = [];
  server.on('connect', (request, socket) => {
    tunnels.push(request.url);
    if (refusal?.(request)) return void socket.end(`HTTP/1.1 ${refusal(request)} No\r\n\r\n`);
    const onward = connect(Number(host.split(':')[1]), '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(onward).pipe(socket);
    }).on('error', () => socket.destroy());
  });
  const address = await listen(server);
  vi.stubEnv('HTTPS_PROXY', `http://${address}`);
  return { address, tunnels };
}

const verdictOn = (origin) => run(['test', origin, '/cart/a', '--expect', 'blocked']);

async function expectCannotTell(running, said) {
  const { code, out, err } = await running;
  expect(out + err).toMatch(said);
  expect(out + err).not.toMatch(/No problems|http-status|Internal error|secret/);
  expect(code).toBe(2);
}

describe.each(['directly', 'through a proxy'])('https %s', (way) => {
  async function reach(certificate?) {
    const site = await shop(certificate);
    return { ...site, proxy: way === 'directly' ? undefined : await proxyTo(site) };
  }

  test('a trusted site is crawled, tested by its sitemap and inspected', async () => {
    const { origin, asked, proxy } = await reach();
    const [checked, tested, inspected] = await Promise.all([
      run(['check', origin, '--crawl']),
      run(['test', origin, '--urls', `${origin}/sitemap.xml`, '--expect', 'allowed']),
      run(['inspect', `${origin}/shoes`]),
    ]);
    expect(checked).toMatchObject({ code: 1, out: expect.stringContaining('/cart/a') });
    expect(tested).toMatchObject({ code: 1, out: expect.stringContaining('/cart/a') });
    expect(inspected.code).toBe(0);
    if (proxy) expect(proxy.tunnels).toHaveLength(asked.length);
  });

  test('http may redirect to it', async () => {
    const { origin } = await reach();
    const { code, out, err } = await verdictOn(await serve(redirect(`${origin}/robots.txt`)));
    expect([code, out + err]).toEqual([0, expect.stringContaining(origin)]);
  });

  test('an unknown authority gives no verdict, also after a redirect', async () => {
    const { origin, asked } = await reach();
    const plain = await serve(redirect(`${origin}/robots.txt`));
    vi.stubEnv('NODE_EXTRA_CA_CERTS', undefined);
    const runs = [run(['check', origin]), run(['inspect', origin]), verdictOn(plain)];
    for (const each of runs) await expectCannotTell(each, /certificate is not trusted.*NODE_EXTRA_CA_CERTS/);
    expect(asked).toEqual([]);
  });

  test.each([
    ['has expired', certificateFor('127.0.0.1', '210101000000Z'), /certificate has expired.*Renew/],
    ['is for another host', certificateFor('other.example'), /certificate is for another host.*Check the address/],
    ['is for localhost', certificateFor('localhost'), /certificate is for another host/],
  ])('a certificate that %s gives no verdict', async (_, certificate, said) => {
    const { origin, asked } = await reach(certificate);
    await expectCannotTell(verdictOn(origin), said);
    expect(asked).toEqual([]);
  });

  test('the language server fetches the file', async () => {
    const { origin, proxy } = await reach();
    const server = await startServer();
    onTestFinished(server.stop);
    const live = await server.connection.sendRequest('robotsTxt/fetchLive', { url: origin });
    expect(live).toMatchObject({ origin, text: expect.stringContaining(rules) });
    if (proxy) expect(proxy.tunnels).toHaveLength(1);
  });
});

describe('a proxy for https', () => {
  test('is passed by for a host in NO_PROXY', async () => {
    const site = await shop();
    const { tunnels } = await proxyTo(site);
    vi.stubEnv('NO_PROXY', 'other.example,127.0.0.1');
    expect([(await verdictOn(site.origin)).code, tunnels]).toEqual([0, []]);
  });

  test('may speak TLS itself', async () => {
    const site = await shop();
    const { address, tunnels } = await proxyTo(site, undefined, createTlsServer(certificateFor('127.0.0.1')));
    vi.stubEnv('HTTPS_PROXY', `https://${address}`);
    expect([(await verdictOn(site.origin)).code, tunnels]).toEqual([0, [site.host]]);
  });

  test('gets its password, which is never printed and never reaches the site', async () => {
    const site = await shop();
    const wanted = `Basic ${btoa('ann:secret@1')}`;
    const { address } = await proxyTo(site, ({ headers }) => headers['proxy-authorization'] !== wanted && 407);
    const as = (user) => vi.stubEnv('HTTPS_PROXY', `http://${user}${address}`) && verdictOn(site.origin);
    const [right, none, wrong, unescaped] = ['ann:secret%401@', '', 'ann:secret@', 'ann:secret%@'].map(as);
    for (const each of [none, wrong]) await expectCannotTell(each, /the proxy answered 407.*user name and password/);
    await expectCannotTell(unescaped, /proxy's address is not a valid URL.*Percent-encode/);
    expect((await right).code).toBe(0);
    expect(JSON.stringify([await right, site.asked.map(({ headers }) => headers)])).not.toMatch(/secret|Basic/);
  });

  test.each([403, 503])('that answers %i is not taken for the site', async (status) => {
    const site = await shop();
    await proxyTo(site, () => status);
    await expectCannotTell(run(['check', site.origin]), new RegExp(`the proxy answered ${status}.*NO_PROXY`));
  });

  test('that is down is not taken for the site', async () => {
    const [site, proxy] = [await shop(), createServer()];
    vi.stubEnv('HTTPS_PROXY', `http://ann:secret@${await listen(proxy)}`);
    proxy.close();
    await expectCannotTell(verdictOn(site.origin), /the connection to the proxy failed.*Check/);
    expect(site.asked).toEqual([]);
  });
});
