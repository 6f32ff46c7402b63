import { BlockList, isIP } from 'node:net';

/** Which proxy a request takes. The variables are read as curl reads them. */

/** VS Code's `http.*` settings. What they leave open comes from the environment. */
export interface ProxySettings {
  proxy?: string;
  noProxy?: string[];
  proxyStrictSSL?: boolean;
  proxyAuthorization?: string | null;
}

const variable = (name: string): string | undefined => process.env[name] || process.env[name.toUpperCase()];
const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]/, '$1');

/** `range` is an address, with or without the length of a prefix. */
function isInRange(address: string, range: string): boolean {
  const [family, length] = isIP(address) === 6 ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
  const [start = '', bits = String(length)] = range.split('/');
  if (isIP(start) !== isIP(address) || !/^\d+$/.test(bits) || Number(bits) > length) return false;
  const list = new BlockList();
  list.addSubnet(start, Number(bits), family);
  return list.check(address, family);
}

/** A name covers its subdomains. Beyond curl, it may start with `*.` and have a port, as in VS Code's setting. */
function isExempt({ hostname, port, protocol }: URL, entry: string): boolean {
  const [, name = entry, onlyPort] = /^([^:]+|\[.*\]):(\d+)$/.exec(entry) ?? [];
  if (onlyPort && onlyPort !== (port || (protocol === 'https:' ? '443' : '80'))) return false;
  const host = withoutBrackets(hostname).replace(/\.$/, '');
  if (isIP(host)) return isInRange(host, withoutBrackets(name));
  return `.${host}`.endsWith(`.${name.toLowerCase().replace(/^\*?\.|\.$/g, '')}`);
}

/** Undefined for a direct request. Throws when the proxy's address is no URL. */
export function proxyFor(url: URL, { proxy, noProxy }: ProxySettings): URL | undefined {
  const address = proxy || variable(`${url.protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  const exempt = noProxy?.join() || variable('no_proxy') || '';
  if (!address || exempt === '*' || exempt.split(/[,\s]+/).some((entry) => isExempt(url, entry))) return undefined;
  if (address.includes('://')) return new URL(address);
  return new URL(`http://${address.replace(/\/$/, '')}${/:\d+\/?$/.test(address) ? '' : ':1080'}`);
}
