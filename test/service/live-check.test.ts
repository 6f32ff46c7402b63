import { expect, test } from 'vitest';
import { checkLiveSite } from '../../server/src/service/crawl';
import { answer, page, siteWith } from '../site/live/servers';

async function reportOn(handlers) {
  const { origin } = await siteWith(handlers);
  const host = { fetch: (url, options) => fetch(url, { ...options, redirect: 'manual' }) };
  return (await checkLiveSite({ host }, origin, { pause: () => undefined, onProgress: () => {} })).markdown;
}

test('a finding links to its rule and lists its files, up to a bound', async () => {
  const sheets = Array.from({ length: 53 }, (_, at) => `<link rel="stylesheet" href="/theme/${at}.css">`);
  const report = await reportOn(() => ({
    '/robots.txt': answer(200, 'User-agent: *\nDisallow: /theme/\n'),
    '/': page(sheets.join('')),
  }));
  expect(report).toMatch(/on \[line 2\]\(#L2\).*and 52 more/);
  expect(report.match(/^ {2}- `\/theme\/\d+\.css`$/gm)).toHaveLength(50);
  expect(report).toContain('  - and 3 more, which this list leaves out');
});

test('a finding on a Sitemap line links to the rule too', async () => {
  const report = await reportOn((origin) => ({
    '/robots.txt': answer(200, `User-agent: *\nDisallow: /api/\nSitemap: ${origin}/api/map.xml\n`),
    '/api/map.xml': answer(200, '<urlset></urlset>'),
    '/': page(),
  }));
  expect(report).toContain('The rule that blocks it: [line 2](#L2)');
});

test.each([404, 503])('a site that answers %i has no line to link to', async (status) => {
  const report = await reportOn(() => ({ '/robots.txt': answer(status, 'Sorry') }));
  expect(report).toMatch(new RegExp(`served no robots.txt[^]*${status}[^]*then check again`));
  expect(report).not.toContain('#L');
});
