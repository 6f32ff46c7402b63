import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import { Agent, buildConnector, ProxyAgent, request, Socks5ProxyAgent, type Dispatcher } from 'undici';
import type { HostResponse } from '../site/host';
import { proxyFor, type ProxySettings } from './proxy';

/** As much as browsers take. Node's own 16 KiB is less than some healthy sites send. */
const maxHeaderSize = 256 * 1024;

const decoders = new Map<string, () => Transform>([
  ['gzip', createGunzip],
  ['x-gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
]);

/** Servers also put these in Content-Encoding by mistake, and browsers take them for no encoding. */
const unencoded = /^(?:identity|none|utf-?8|aws-chunked)?$/;

function agentFor(proxy: URL | undefined, settings: ProxySettings, signal: AbortSignal | undefined): Dispatcher {
  if (!proxy) return new Agent({ maxHeaderSize });
  // A proxy that inspects traffic signs the site's certificate too.
  const tls = settings.proxyStrictSSL === false ? { rejectUnauthorized: false } : undefined;
  if (/^socks(5h?)?:$/.test(proxy.protocol)) {
    proxy.protocol = 'socks5:';
    // This agent leaves its connection open when the proxy falls silent.
    const options = { requestTls: tls, connect: buildConnector({ signal } as buildConnector.BuildOptions) };
    return new Socks5ProxyAgent(proxy, options);
  }
  if (!/^https?:$/.test(proxy.protocol))
    throw new Error(`the proxy is a ${proxy.protocol}// one, and only http, https and socks5 proxies can be used`);
  const token = settings.proxyAuthorization || undefined;
  return new ProxyAgent({ uri: proxy.href, token, proxyTls: tls, requestTls: tls, maxHeaderSize });
}

/** Readable.toWeb throws outside any handler when data follows a cancellation. */
function webStreamOf(content: Readable): ReadableStream<Uint8Array> {
  const chunks = content[Symbol.asyncIterator]() as AsyncIterator<Uint8Array, undefined>;
  return new ReadableStream({
    async pull(controller) {
      const { value } = await chunks.next();
      if (value) controller.enqueue(value);
      else controller.close();
    },
    cancel: () => void content.destroy(),
  });
}

/**
 * One GET, with no redirect followed. It is not `fetch`, which takes a compressed body that was cut off for a whole one.
 * A proxy is always asked for a tunnel, so that its own refusal is an error and never passes for the site's answer.
 */
export async function get(url: string, init: RequestInit, settings: ProxySettings = {}): Promise<HostResponse> {
  const { signal } = init;
  signal?.throwIfAborted();
  const proxy = proxyFor(new URL(url), settings);
  const dispatcher = agentFor(proxy, settings, signal ?? undefined);
  // The signal alone does not end a connection that is still being made.
  signal?.addEventListener('abort', () => void dispatcher.destroy(signal.reason as Error), { once: true });
  const headers = { ...(init.headers as Record<string, string>), accept: '*/*', 'accept-encoding': 'gzip, br' };
  const answer = await request(url, { dispatcher, signal, headers, reset: true }).catch((error: unknown) => {
    // With a proxy, nothing else is connected to, so the site is not to blame.
    const isProxyDown = proxy && /^(ECONNREFUSED|E\w+UNREACH)$/.test((error as NodeJS.ErrnoException).code ?? '');
    throw isProxyDown ? Object.assign(new Error(), { code: 'UND_ERR_PRX_CONN' }) : error;
  });
  const { statusCode: status, body } = answer;
  const ignore = (): void => undefined;
  body.on('error', ignore);

  const answerHeaders = new Headers();
  for (const [name, values = []] of Object.entries(answer.headers))
    for (const value of [values].flat()) answerHeaders.append(name, value);
  if (status > 599 || [204, 205, 304].includes(status)) {
    body.destroy();
    if (status > 599) throw new Error(`it answered ${status}, which is no HTTP status`);
    return new Response(null, { status, headers: answerHeaders });
  }
  const encoding = answerHeaders.get('content-encoding')?.trim().toLowerCase() ?? '';
  const decoder = decoders.get(encoding);
  // It fails only for whoever reads the body: a status such as 404 stands without one.
  if (!decoder && !unencoded.test(encoding))
    body.destroy(new Error(`its Content-Encoding, ${encoding}, was not asked for and cannot be decoded`));
  const content = decoder ? pipeline(body, decoder(), ignore) : body;
  const response = new Response(webStreamOf(content), { status, headers: answerHeaders });
  return Object.assign(response, { headerLines: answer.headers });
}
