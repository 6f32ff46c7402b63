import { expect, test } from 'vitest';
import { disallowed, route, served } from './generators/reading';
import { show } from './templates/show';

// Each of these is what the real engine prints, or a hole where that cannot be told.
test.each([
  ['robots.php', `<?php $a = false; require 'config.php'; echo $a ? 'A' : 'B';`, ['A', 'B']],
  ['robots.php', `<?php $a = false; function f() { global $a; $a = 1; } $b = f(); echo $a ? 'A' : 'B';`, ['A', 'B']],
  ['robots.php', `<?php $a = true and false; echo $a ? 'A' : 'B';`, ['A', 'B']],
  ['robots.php', `<?php echo 'D: ', strtolower('/KÜCHE/'), strtolower('A');`, ['D: ◦a']],
  ['robots.php', `<?php echo '1' == '01' ? 'A' : 'B';`, ['A', 'B']],
  ['robots.liquid', `D: {{ '/a,/b' | split: ',' | join: "\\nD: " }}`, ['D: /a▒D: /b']],
  ['robots.liquid', '{% case 1 %}{% when 1 %}A{% when 2, 1 %}B{% else %}C{% endcase %}', ['AB']],
  ['robots.liquid', '{% case 3 %}{% when 1 %}A{% else %}C{% endcase %}', ['C']],
  ['robots.j2', '{% set a = none %}{% if a is defined %}A{% else %}B{% endif %}', ['A']],
  ['robots.j2', `{% set a = {'b': 1} %}{% if a.c is defined %}A{% else %}B{% endif %}`, ['B']],
  ['robots.njk', '{% switch 1 %}{% case 1 %}{% case 2 %}A{% default %}B{% endswitch %}', ['A']],
  ['robots.erb', `<%= :a == 'a' ? 'A' : 'B' %><%= :a == :a ? 'A' : 'B' %>`, ['BA']],
  ['robots.erb', `<% case :a when 'a' %>A<% else %>B<% end %>`, ['B']],
  ['robots.erb', `<% h = { a: 'A' } %><%= h[:a] %><%= h['a'] ? 'B' : 'C' %>`, ['AC']],
])('%s: %s', (path, text, texts) => expect(show(path, text)).toEqual(texts));

test.each([
  ['enum E { A = 1 }', 'Object.keys(E)', ['?']],
  ['', `['/a'].includes('/a', 1) ? '/a' : '/b'`, [expect.stringMatching(/→ \/a$/), expect.stringMatching(/→ \/b$/)]],
  ['', `process.env.NODE_ENV?.toUpperCase() === 'production' ? '/a' : '/b'`, ['/b']],
])('TypeScript: %s %s', async (setUp, value, texts) => expect(await disallowed(setUp, value)).toEqual(texts));

test('the same JavaScript means the same in a route and in EJS', async () => {
  const code = `let text = 'A\\n'; for (const slug of cms.drafts) text += \`Disallow: /d/\${slug}\\n\`;`;
  const inRoute = await served(route, `export function GET() { ${code} return new Response(text); }`);
  expect(inRoute.map((line) => line.replace(/.*→ /, ''))).toEqual(['A|Disallow: /d/?', 'A']);
  expect(show('robots.ejs', `<% ${code} %><%- text %>`)).toEqual(['A⏎Disallow: /d/◦', 'rare A']);
});

test("choices in a site's settings that no rule depends on are not made", async () => {
  const settings = Array.from({ length: 40 }, (_, at) => `k${at}: \`\${process.env.K${at} ?? 'a'}/b\`.trim()`);
  const code = `const site = { ${settings.join()}, paths: process.env.A ? '/a' : '/b' };`;
  expect(await disallowed(code, 'site.paths')).toEqual(['process.env.A → /a', '!process.env.A → /b']);
});

test("a var in EJS does not hide the template's local", () =>
  expect(show('robots.ejs', `<% var env = env || 'development' %><%= env === 'production' ? 'A' : 'B' %>`)).toEqual([
    'A',
    'dev B',
  ]));

test.each([
  [`let isProd = process.env.NODE_ENV === 'production'; if (process.env.A) isProd = false;`, 'isProd', 2],
  ['let live = true; try { await get(); } catch { live = false; }', 'live', 2],
  ['const pending = get(); let ok = true; try { await pending; } catch { ok = false; }', 'ok', 2],
  [`let ok = true; try { require('./missing'); } catch { ok = false; }`, 'ok', 2],
  ['if (!process.env.A) process.env.A = cms.a; else throw new Error();', 'process.env.A', 2],
  [`const site = { get isProduction() { return cms.a; } };`, 'site.isProduction', 1],
  [`const isProduction = (host) => host === 'a.test' || host.endsWith('.b.test');`, 'isProduction(cms.host)', 1],
  [`const isProduction = () => process.env.URL?.includes('//a.test') ?? false;`, 'isProduction()', 1],
  ['', '!process.env.APP_ENV?.match(/staging|dev/)', 1],
])('after %s, %s has %i answers in production', async (setUp, test, count) => {
  const lines = await disallowed(setUp, `${test} ? '/a' : '/'`);
  expect(lines.filter((line) => !line.startsWith('['))).toHaveLength(count);
});
