import { expect, test } from 'vitest';
import { readTemplate } from '../../../server/src/sources/templates';

const unreadable = (path, text) => readTemplate(`User-agent: *\n${text}\nDisallow: /a\n`, path).unreadable;
const hugo = 'layouts/robots.txt';

test.each([
  [hugo, '{{ if hugo.Environment == "production" }}{{ end }}', '"=="'],
  [hugo, '{{ if !hugo.IsProduction }}{{ end }}', '"!"'],
  [hugo, "{{ if eq hugo.Environment 'production' }}{{ end }}", `"'"`],
  ['robots.j2', '{% if a %}{% else if b %}{% endif %}', '"else if"'],
  ['robots.j2', '{% if a %}{% elseif b %}{% endif %}', '"elseif"'],
  ['robots.j2', '{% if a === "b" %}{% endif %}', '"==="'],
  ['robots.j2', '{% if a = 1 %}{% endif %}', '"="'],
  ['robots.j2', '{% if a %}{% end %}', '"end"'],
  ['robots.j2', '# {{ }}', 'is empty'],
  ['robots.njk', '{% if a && b %}{% endif %}', '"&&"'],
  ['robots.twig', '{% if a %}{% elif b %}{% endif %}', '"elif"'],
  ['robots.liquid', '{% if a %}{% end if %}', '"end"'],
  ['robots.hbs', '{{#if a == "b"}}{{/if}}', '"=="'],
  ['robots.php', "<?php header('Content-Type: text/plain' true); ?>", 'no comma'],
  ['robots.php', "<?php $paths = ['/a/'\n'/b/']; ?>", 'no comma'],
  ['robots.php', '<?php $a = ; ?>', 'ends in "="'],
])('%s with %s cannot be read', (path, text, cause) => expect(unreadable(path, text)).toContain(cause));

test.each([
  ['robots.hbs', '{{#each sitemaps as |url|}}\nSitemap: {{url}}\n{{/each}}'],
  ['robots.hbs', '{{#if debug}}a{{^}}b{{/if}}'],
  ['robots.hbs', '# \\{{#if}}'],
  ['robots.ejs', '# <%= name.replace(/"/g, "") %>'],
  ['robots.erb', `# <%= "a".gsub(/'/, "") %> <%= %q(it's) %>`],
  ['robots.erb', "<% note = <<~TEXT\n  it's (\nTEXT\n%>"],
  ['robots.twig', '# {% block title "a" %}'],
  ['robots.j2', '{% if f(a=1) and b != 2 %}{% endif %}'],
  ['templates/robots.txt', '{% load static %}# {% verbatim a %}{% if %}{% endverbatim a %}'],
  ['robots.php', "<?php foreach (['a' => 'b'] as $a) { $b = 'a' and 'b'; } ?>"],
])('%s with %s can be read', (path, text) => expect(unreadable(path, text)).toBeUndefined());

test('an attribute of PHP does not hide the rest of its line', () => {
  const [{ pieces }] = readTemplate('A\n<?php #[Pure] function a() {} echo "B"; ?>', 'robots.php').renderings;
  expect(pieces.at(-1).kind).toBe('hole');
});
