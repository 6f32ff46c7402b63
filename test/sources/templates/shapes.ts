/** Each way in which a language can hold a whole file, which the random programs do not try. */

export const lines = [
  'user-agent: *',
  'Disallow: /a',
  'Disallow: /a/b',
  'Disallow: s',
  'Disallow: /t /u',
  'Frob: 1',
  '',
  '',
  'User-agent: GPTBot',
  'Disallow: /',
];

const each = (pattern, lineBreak = '\n') => lines.map((line) => pattern.replace('§', line)).join(lineBreak);
const indented = (indent, lineBreak = '\n') => lines.map((line) => line && indent + line).join(lineBreak);
const [text, escaped] = [each('§'), each('§', '\\n')];

export const shapes = {
  liquid: [`{% capture t %}${text}\n{% endcapture %}{{ t }}`, `{% raw %}${text}\n{% endraw %}`],
  nunjucks: [`{% set t %}${text}\n{% endset %}{{ t }}`, `{% raw %}${text}\n{% endraw %}`],
  ejs: [`<%- \`${text}\n\` %>`, `<%- '${escaped}\\n' %>`],
  erb: [`<%= "${escaped}\\n" %>`, `<%= "${text}\n" %>`],
  hugo: [`{{ "${escaped}\\n" }}`, `{{ \`${text}\n\` }}`],
  php: [
    `<?php\necho <<<TXT\n${text}\nTXT;\n`,
    `<?php\necho <<<TXT\n${indented('    ')}\n    TXT;\n`,
    `<?php\necho <<<TXT\n${indented('    ')}\n\n  TXT;\n`,
    `<?php\r\necho <<<'TXT'\r\n${indented('\t', '\r\n')}\r\n\r\n\tTXT;\r\n`,
    `<?php\n$t = <<<"TXT"\n${indented('  ')}\n  Sitemap: https://example.com{$v}\n  TXT;\necho $t;\n`,
    `<?php\n${each('echo "§\\n";')}\n`,
    `<?php\necho '${text}\n';\n`,
  ],
};

/** Programs that their engines refuse. */
export const broken = {
  liquid: ['{% if %}x{% endif %}', '{% if a %}x', '{{ a'],
  nunjucks: ['{% if a == %}x{% endif %}', '{% if (a %}x{% endif %}', '{% if a %}x{% else %}y{% else %}z{% endif %}'],
  ejs: ['<% if (a) { %>x', '<% if (a { %>x<% } %>', '<%= "a %>', '<%= "a\nb" %>'],
  erb: ['<% if a %>x', '<% end %>'],
  hugo: [
    '{{ "a\nb" }}',
    '{{ if }}x{{ end }}',
    '{{ if (eq 1 2 }}x{{ end }}',
    '{{ if 1 }}x{{ else }}y{{ else }}z{{ end }}',
  ],
  php: [
    '<?php echo <<<TXT\n    # a\n  # b\n    TXT;\n',
    '<?php echo <<<TXT\n\t# a\n    TXT;\n',
    '<?php\necho "# a\\n"\necho "# b\\n";\n',
    '<?php\nheader("Content-Type: text/plain")\necho "# b\\n";\n',
    '<?php\n$a = 1\n$b = 2;\n',
    '<?php\necho "# a\\n"\n',
    '<?php if ($a) { ?>x',
  ],
};
