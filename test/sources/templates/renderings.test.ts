import { expect, test } from 'vitest';
import { readTemplate } from '../../../server/src/sources/templates';
import { compact, show } from './show';

const liquid = (text) => show('robots.liquid', text);
const times = (count, part) => Array.from({ length: count }, (_, at) => part(at)).join('');
const conditionsOf = (text) => readTemplate(text, 'robots.j2').renderings.map(({ conditions }) => conditions);

test('a condition takes the same side throughout, and equal renderings merge', () => {
  expect(liquid('{% if a %}1{% endif %}{% unless a %}2{% endunless %}{% if b %}{% endif %}')).toEqual(['1', '2']);
  expect(liquid('{% if e == "a" %}1{% endif %}{% if e == "b" %}2{% endif %}{% if e %}3{% endif %}')).toEqual([
    '13',
    '23',
    '3',
    '',
  ]);
});

test("conditions are in the template's own words", () => {
  expect(conditionsOf('{% if host != "a" %}A{% endif %}{% if b %}{% endif %}')).toEqual([
    ['host == "a"'],
    ['host != "a"'],
  ]);
  expect(conditionsOf('{% if a and not b.c() %}A{% endif %}')).toEqual([['a and b.c(), or not a'], ['a', 'not b.c()']]);
  expect(conditionsOf('{% if a not in b %}A{% endif %}')).toEqual([['not (a not in b)'], ['a not in b']]);
  expect(conditionsOf('{% if a is not none %}A{% endif %}')).toEqual([['not (a is not none)'], ['a is not none']]);
  expect(conditionsOf('{% for a in b %}A{% endfor %}')).toEqual([['b has items'], ['b is empty']]);
});

test.each([
  ['Disallow: /p/{{ p }}\n', 'Disallow: /p/◦⏎Allow: /'],
  ['Sitemap: {{ p }}\n', 'Sitemap: ◦⏎Allow: /'],
  ['User-agent: {{ p }}\nDisalow: /\n', 'User-agent: ◦⏎Disalow: /⏎▒⏎Allow: /'],
  ['Disallow: /a\nUser-agent: a\n', 'Disallow: /a⏎User-agent: a⏎▒⏎Allow: /'],
  ['Disallow: /a', 'Disallow: /a▒⏎Allow: /'],
])('one copy of %j stands for many only if it is whole lines that start no group', (body, rendering) => {
  expect(liquid(`{% for p in list %}${body}{% endfor %}\nAllow: /`)).toEqual([rendering, 'rare Allow: /']);
});

test('a loop within a line, a skipped item, and a variable that a turn changes', () => {
  expect(liquid('D: /{% for p in l %}a{% endfor %}')).toEqual(['D: /a◦', 'rare D: /']);
  expect(liquid('{% for p in l %}{% if p.x %}Allow: /\n{% endif %}{% endfor %}')).toEqual(['Allow: /', 'rare ']);
  expect(liquid('{% assign a = "1" %}{% for p in l %}Allow: {{ a }}\n{% assign a = "2" %}{% endfor %}')[0]).toBe(
    'Allow: ◦',
  );
  expect(liquid('{% assign a = "1" %}{% for p in l %}Allow: {{ a }}\n{% assign a = "2\n3" %}{% endfor %}')[0]).toMatch(
    /^Allow: ▒/,
  );
  expect(liquid('{% capture c %}{% for p in l %}Allow: /\n{% endfor %}{% endcapture %}{{ c }}')[0]).toBe('Allow: /');
});

test("Shopify's objects print lines of their own, so a line that is trimmed on both sides stays whole", () => {
  const [first, ...others] = liquid(`{% for g in robots.default_groups %}{{- g.user_agent -}}
    {% for rule in g.rules %}{{- rule -}}{% endfor %}
    {%- if g.user_agent.value == '*' -%} {{ 'Disalow: /a' }} {%- endif -%}
    {%- if g.sitemap != blank -%} {{ g.sitemap }} {%- endif -%}
  {% endfor %}\nUser-agent: b`);
  expect(others).toContain('User-agent: ◦⏎▒⏎Disalow: /a⏎Sitemap: ◦⏎▒⏎User-agent: b');
  expect([first, ...others].filter((one) => one.startsWith('rare'))).toEqual([]);
});

test.each([
  (at) => `{% if s${at} %}\nSitemap: /${at}\n{% else %}\n# no ${at}\n{% endif %}\n`,
  (at) => `{%- if s${at} %}\nSitemap: /${at}\n{%- else %}\n# no ${at}\n{%- endif %}`,
])('branches on side lines do not multiply the others', (branch) => {
  const sides = times(20, branch);
  const renderings = liquid(
    `User-agent: *\n${sides}\n{% if s3 %}Allow: /a\n{% endif %}{% if debug %}Disallow: /{% endif %}`,
  );
  for (let at = 0; at < 20; at++) expect(renderings.join('⏎')).toMatch(new RegExp(`# no ${at}\\b`));
  const rules = renderings.map((one) => one.replace(/⏎(Sitemap|#)[^⏎]*/g, ''));
  expect(new Set(rules)).toEqual(
    new Set([
      'User-agent: *',
      'User-agent: *⏎Allow: /a',
      'dev User-agent: *⏎Disallow: /',
      'dev User-agent: *⏎Allow: /a⏎Disallow: /',
    ]),
  );
  for (const one of renderings) expect(one.includes('Allow: /a')).toBe(one.includes('Sitemap: /3'));
});

test.each([
  ['robots.liquid', times(30, (at) => `{% if a${at} %}`) + times(30, () => '{% endif %}'), /nested more than/],
  ['robots.liquid', times(30, (at) => `{% if a${at} %}Allow: /${at}\n{% endif %}`), /too many ways/],
  ['robots.liquid', `{% assign a = "a" %}${times(60, () => '{% assign a = a | append: a %}')}`, /too many steps/],
  ['robots.njk', `{% set a = [1] %}${times(60, () => '{% set a = [a, a] %}')}`, /too many steps/],
  ['robots.njk', times(20, () => '{% for a in [1, 2, 3] %}') + times(20, () => '{% endfor %}'), /too many steps/],
  ['robots.njk', `{{ ${'('.repeat(5000)}a${')'.repeat(5000)} }}`, /nested more than/],
  ['robots.njk', `{{ a${'.b'.repeat(20_000)} }}`, /nested more than/],
  ['robots.php', `<?php ${'if ($a) '.repeat(5000)};`, /nested more than/],
  ['layouts/robots.txt', `{{ ${'('.repeat(5000)}a${')'.repeat(5000)} }}`, /nested more than/],
])('past a limit, %s is one hole (%#)', (path, text, reason) => {
  const { unreadable, renderings } = readTemplate(text, path);
  expect([unreadable, renderings.map(compact)]).toEqual([expect.stringMatching(reason), ['▒']]);
});

test('comments are found in tags and in code', () => {
  const commentsOf = (path, text) => readTemplate(text, path).comments.map(({ start, end }) => text.slice(start, end));
  expect(commentsOf('robots.liquid', '{% comment %}a{% endcomment %}{%- # b -%}')).toEqual(['a', ' b ']);
  expect(commentsOf('layouts/robots.txt', '{{- /* a */ -}}')).toEqual([' a ']);
  expect(commentsOf('robots.php', '<?php // a\n/* b */ # c ?>A')).toEqual([' a', ' b ', ' c ']);
});

test.each([
  ['robots.liquid', 'A', ['/b', '{{', '{% x', '${B}'], ['/b', undefined, undefined, undefined]],
  ['robots.liquid', "{{ 'A' }}", ['"', "'", '\n', '}}'], ['"', undefined, undefined, undefined]],
  ['layouts/robots.txt', '{{ "A" }}', ['"\n\\'], ['\\"\\n\\\\']],
  ['robots.php', '<?= "A" ?>', ['/b$', '$b', '{$'], ['/b$', undefined, undefined]],
  ['robots.erb', '<%= "A" %>', ['#{', '%>', '&'], [undefined, undefined, undefined]],
  ['robots.txt', '---\np: A\n---\n{{ page.p }}', ['/b', ' #'], ['/b', undefined]],
])('new text in %s %j is escaped or refused', (path, text, added, written) => {
  const [piece] = readTemplate(text, path).renderings[0].pieces;
  expect([text.slice(piece.start, piece.end), added.map(piece.encode)]).toEqual(['A', written]);
});
