import { clip } from '../../support/wording';
import { readUpTo } from '../host';

/** What fetching the live file and crawling the live site have in common. */

export const ownName = 'robots-lens';
const timeLimitMs = 10_000;

/** Ends after the time limit, or when the user cancels. */
export function deadline(cancel?: AbortSignal): AbortSignal {
  const timeout = AbortSignal.timeout(timeLimitMs);
  // Without a listener of its own, Node 20 may collect it before it fires.
  timeout.addEventListener('abort', () => undefined);
  return cancel ? AbortSignal.any([timeout, cancel]) : timeout;
}

export async function bodyOf(response: Response, maxBytes: number): Promise<Uint8Array> {
  return response.body ? readUpTo(response.body, maxBytes) : new Uint8Array();
}

export async function dropBody(response: Response): Promise<void> {
  await response.body?.cancel().catch(() => undefined);
}

export function mediaTypeOf({ headers }: Response): string | undefined {
  return headers.get('content-type')?.split(';')[0]?.trim().toLowerCase() || undefined;
}

export function isHtmlPage(response: Response): boolean {
  return /^(text\/html|application\/xhtml\+xml)$/.test(mediaTypeOf(response) ?? 'text/html');
}

const causes: [code: RegExp, cause: string][] = [
  [/^(ENOTFOUND|EAI_)/, 'the name of the host or the proxy was not found'],
  [/^ECONNREFUSED$/, 'the connection was refused'],
  [/^(ENETUNREACH|EHOSTUNREACH)$/, 'there is no route to the host'],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/, `no connection was made within ${timeLimitMs / 1000} s`],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/, 'the connection was closed before the answer was complete'],
  [/^(Z_BUF_ERROR|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/, 'the answer was cut off'],
  [/^(Z_|ERR__ERROR_)/, 'the answer could not be decompressed'],
  [/^UND_ERR_HEADERS_OVERFLOW$/, 'the headers of the answer are too large'],
  [/^(HPE_|HTTPParserError$)/, 'the answer is not valid HTTP'],
  [/^UND_ERR_PRX_TLS$/, "the proxy's TLS certificate is for another host. Check the proxy's address"],
  [/^UND_ERR_PRX/, 'the connection to the proxy failed. Check its address, and that it is running'],
  [
    /^(ERR_INVALID_URL|UND_ERR_INVALID_ARG|URIError)$/,
    "the proxy's address is not a valid URL. Percent-encode any password in it",
  ],
  [/^CERT_HAS_EXPIRED$/, 'the TLS certificate has expired. Renew it, or check the clock of this computer'],
  [/^ERR_TLS_CERT_ALTNAME/, 'the TLS certificate is for another host. Check the address, or add the host to it'],
  [/^(ERR_SSL_|EPROTO$)/, 'no TLS connection could be made'],
];

/** Why a request failed, to follow a colon. */
export function describeFailure(error: unknown, signal: AbortSignal): string {
  if (signal.aborted) return `no complete answer came within ${timeLimitMs / 1000} s`;
  const { code = '', message, name } = error as Error & { code?: string };
  const proxyStatus = /^Proxy response \((\d+)\)/.exec(message)?.[1];
  if (proxyStatus === '407') return 'the proxy answered 407. Put a valid user name and password in its address';
  if (proxyStatus)
    return `the proxy answered ${proxyStatus}. Have it let the site through, or name the host in NO_PROXY`;
  const cause = causes.find(([codes]) => codes.test(code) || codes.test(name))?.[1];
  if (cause || !/CERT|SIGNATURE/.test(code)) return cause ?? clip(message, 160);
  const step = "If your company or a proxy signed it, name that authority's file in NODE_EXTRA_CA_CERTS";
  return `the TLS certificate is not trusted (${clip(message)}). ${step}`;
}
