import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { proxyFor } from '../../server/src/node/proxy';

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'])
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
});
afterEach(() => vi.unstubAllEnvs());

function proxyWith(variables: Record<string, string>, url) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  return proxyFor(new URL(url), {})?.href;
}

test.each([
  [{ https_proxy: 'p.test:3128' }, 'http://p.test:3128/'],
  [{ HTTPS_PROXY: 'me:secret@p.test' }, 'http://me:secret@p.test:1080/'],
  [{ ALL_PROXY: 'http://all.test', http_proxy: 'http://p.test' }, 'http://all.test/'],
  [{ ALL_PROXY: 'http://all.test', HTTPS_PROXY: 'http://p.test' }, 'http://p.test/'],
  [{ http_proxy: 'http://p.test' }, undefined],
])('with %j an https request goes through %s', (variables, proxy) => {
  expect(proxyWith(variables, 'https://shop.test')).toBe(proxy);
});

test.each([
  ['*', 'shop.test', true],
  ['a.test, SHOP.test.', 'www.shop.test', true],
  ['.shop.test', 'shop.test', true],
  ['*.shop.test', 'www.shop.test', true],
  ['shop.test,', 'myshop.test', false],
  ['shop.test:80', 'shop.test', true],
  ['shop.test:81', 'shop.test', false],
  ['127.0.0.0/8', '127.1.2.3', true],
  ['127.0.0.0/30', '127.0.0.4', false],
  ['127.0.0.0/33,127.0.0.0/,0.0.1', '127.0.0.1', false],
  ['127.0.0.0/8', 'localhost', false],
  ['::1', '[::1]', true],
  ['[::1]:81', '[::1]:81', true],
  ['::/64', '[::1]', true],
  ['::/0', '127.0.0.1', false],
])('NO_PROXY=%s exempts %s: %s', (NO_PROXY, host, isExempt) => {
  expect(proxyWith({ http_proxy: 'p.test:1', NO_PROXY }, `http://${host}`)).toBe(
    isExempt ? undefined : 'http://p.test:1/',
  );
});
