import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

/** One ASN.1 value. */
function der(tag, ...parts) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = content;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.from([tag, ...size, ...content]);
}

const sequence = (...parts) => der(0x30, ...parts);
const ed25519 = sequence(der(0x06, [0x2b, 0x65, 0x70]));
const nameOf = (name) => sequence(der(0x31, sequence(der(0x06, [0x55, 0x04, 0x03]), der(0x0c, name))));
const extension = (id, ...values) => sequence(der(0x06, [0x55, 0x1d, id]), der(0x04, sequence(...values)));

/** Without an issuer it signs itself. */
function certify(name, use, until, issuer?) {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const body = sequence(
    der(0xa0, der(0x02, [2])),
    der(0x02, [1]),
    ed25519,
    nameOf(issuer?.name ?? name),
    sequence(der(0x17, '200101000000Z'), der(0x17, until)),
    nameOf(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(use)),
  );
  const signed = sequence(body, ed25519, der(0x03, [0], sign(null, body, issuer?.key ?? key)));
  return { name, key, cert: new X509Certificate(signed).toString() };
}

const lastDay = '491231000000Z';

/** Made afresh, so that the repository holds no key and the tests need no openssl. */
export const authority = certify('Test authority', extension(0x13, der(0x01, [0xff])), lastDay);

/** `host` is a name or an IPv4 address. */
export function certificateFor(host, until = lastDay) {
  const name = /^[\d.]+$/.test(host) ? der(0x87, host.split('.').map(Number)) : der(0x82, host);
  return certify(host, extension(0x11, name), until, authority);
}

export const selfSignedCertificate = () => certify('shop.test', extension(0x11, der(0x82, 'shop.test')), lastDay);
