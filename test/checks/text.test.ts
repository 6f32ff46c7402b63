import { describe, expect, test } from 'vitest';
import { runChecks } from '../../server/src/checks/run';
import { Model } from '../../server/src/matching/model';
import { decode } from '../../server/src/syntax/document';
import { applyEdits } from '../../server/src/syntax/editing/edits';
import { check, checkFix, fixesIn, parse } from '../support/fixtures';

const inGroup = (line) => `User-agent: *\nDisallow: /kept/\n${line}\n`;
const found = (model) => runChecks(model).map(({ severity, code }) => `${severity} ${code}`);

test.each([
  // the line, its one finding, and what its first fix leaves
  ['Frob: 3', 'warning unknown-field', '# Frob: 3'],
  ['Disalow: /a', 'error misspelled-field', 'Disallow: /a'],
  ['Alolw: /kept/a', 'error misspelled-field', 'Allow: /kept/a'],
  ['Disallowed: /a', 'error misspelled-field', 'Disallow: /a'],
  ['crawl_delay: 1', 'error misspelled-field', 'Crawl-delay: 1'],
  ['Sitemaps: https://a.test/s.xml', 'error misspelled-field', 'Sitemap: https://a.test/s.xml'],
  ['Disallow /a # why', 'error missing-colon', 'Disallow: /a # why'],
  ['disallow = /a', 'error missing-colon', 'disallow: /a'],
  ['Disallow：/a', 'error missing-colon', 'Disallow: /a'],
  ['Disallow/a', 'error missing-colon', 'Disallow: /a'],
  ['Disallow /a:b', 'error missing-colon', 'Disallow: /a:b'],
  ['Sitemap https://a.test/s.xml', 'error missing-colon', 'Sitemap: https://a.test/s.xml'],
  ['Allow all robots to crawl', 'error invalid-line', '# Allow all robots to crawl'],
  ['// Disallow: /a', 'error invalid-line', '# // Disallow: /a'],
  ['/a/', 'error invalid-line', 'Disallow: /a/'],
  ['Sitemap:\nhttps://a.test/s.xml', 'error invalid-line', 'Sitemap: https://a.test/s.xml'],
  ['<style>\ncolor: red;\n</style>', 'error invalid-line', '# <style>\n# color: red;\n# </style>'],
  ['Disallow: a/', 'error invalid-path', 'Disallow: /a/'],
  ['Disallow: https://a.test/a?b', 'error invalid-path', 'Disallow: /a?b'],
  ['Disallow: https://other.test/', 'error invalid-path', '# Disallow: https://other.test/'],
  ['Disallow: ?sort=', 'error invalid-path', 'Disallow: /*?sort='],
  ['Disallow: "/a"', 'error invalid-path', 'Disallow: /a'],
  ['Disallow:\u00A0/a', 'error invisible-character', 'Disallow: /a'],
  ['Disallow: “/a”', 'error invisible-character', 'Disallow: /a'],
  ['\uFEFFDisallow: /a\u200B', 'error invisible-character', 'Disallow: /a'],
  ['\u00A0', 'hint invisible-character', ''],
  ['Disallow: /aSitemap: https://a.test/s.xml', 'error joined-lines', 'Disallow: /a\nSitemap: https://a.test/s.xml'],
  ['User-agent: GPTBot Disallow: /', 'error joined-lines', 'User-agent: GPTBot\nDisallow: /'],
  ['User-agent: GPTBot\\nDisallow: /', 'error joined-lines', 'User-agent: GPTBot\nDisallow: /'],
  ['Disallow-all: /', 'error misread-field', '# Disallow-all: /'],
  [
    'DisallowAITraining: /',
    'error misread-field',
    '# DisallowAITraining: /\n\nUser-agent: __usage_ai-training\nDisallow: /',
  ],
  ['Disallow: /*#*', 'error comment-in-path', '# Disallow: /*#*'],
  ['Disallow: /app#/login', 'warning comment-in-path', '# Disallow: /app#/login'],
  ['Disallow: /a, /b', 'error multiple-paths', 'Disallow: /a\nDisallow: /b'],
  ['Disallow: ^/a\\.php$', 'warning regex-syntax', 'Disallow: /a.php$'],
  ['Disallow: /(a|b)/.*', 'warning regex-syntax', 'Disallow: /a/*\nDisallow: /b/*'],
  ['Disallow: /*.{jpg,png}$', 'warning regex-syntax', 'Disallow: /*.jpg$\nDisallow: /*.png$'],
  ['Disallow: /a/[0-9]+', 'warning regex-syntax', undefined],
  ['Disallow: /a$/', 'information misplaced-anchor', undefined],
  ['Disallow: /a b', 'warning unencoded-character', 'Disallow: /a%20b'],
  ['Disallow: / *b', 'warning unencoded-character', 'Disallow: /%20*b'],
  ['Disallow: /50%-off', 'warning unencoded-character', 'Disallow: /50%25-off'],
  ['Disallow: /a?b&amp;c', 'warning unencoded-character', 'Disallow: /a?b&c'],
  ['Noindex: /a # why', 'warning unsupported-field', '# Noindex: /a # why'],
  ['Host: a.test # why', 'hint unsupported-field', '# Host: a.test # why'],
  ['Crawl-delay: 10s', 'warning invalid-value', 'Crawl-delay: 10'],
  ['Sitemap: htp://a.test/s.xml', 'warning invalid-value', 'Sitemap: http://a.test/s.xml'],
  ['Content-Signal: train-ai=n', 'warning invalid-value', 'Content-Signal: ai-train=no'],
  ['Content-Usage: /a ai-train=no,search=yes', 'warning invalid-value', 'Content-Usage: /a train-ai=n, search=y'],
  ['Visit-time: 03:00-11:00', 'warning invalid-value', 'Visit-time: 0300-1100'],
  ['Request-rate: fast', 'warning invalid-value', undefined],
  ['Clean-param: a&&b', 'warning invalid-value', undefined],
  ['License: /license.xml', 'warning invalid-value', undefined],
  ['Sitemap: www.a.test/s.xml', 'error relative-sitemap', 'Sitemap: https://www.a.test/s.xml'],
  ['Sitemap: s.xml', 'error relative-sitemap', 'Sitemap: https://${1:your-site}/s.xml'],
  ['Sitemap: http://192.168.1.4/s.xml', 'warning local-sitemap', undefined],
  ['Disallow: /.env', 'information exposes-secret-path', undefined],
])('%j is one %s', (line, finding, fixed) => {
  const model = parse(inGroup(line));
  expect(found(model)).toEqual([finding]);
  const [fix] = fixesIn(model);
  expect(fix && applyEdits(model.document, fix.edits)).toBe(fixed === undefined ? undefined : inGroup(fixed));
});

test.each([
  ...[
    '/*.*',
    '/report.*',
    '/.*',
    '/*a[]=',
    '/*f[0]=',
    '/c++',
    '/a(1)',
    '/wiki/Sitemap:Help',
    '/*{{url}}',
    '/*&amp;',
    '/*%',
    '*/x',
    '/café',
    '/🧑‍💻',
    '/می‌خواهم',
    '/l’été',
    '/*.sql$',
    '/admin/',
    '/*.json',
    '/a# note',
    '/a,b',
  ].map((path) => `Disallow: ${path}`),
  'Crawl-delay: 0.5',
  'Request-rate: 10/1m 0100-0400',
  'Clean-param: a&b /x*',
  'Content-signal: search=yes,ai-train=no,use=reference',
  'Content-Usage: /a/ train-ai=y, search=n',
  '# “quotes”\u00A0and {% in a comment',
])('%j is fine', (line) => expect(found(parse(inGroup(line)))).toEqual([]));

test.each([
  ['Mozilla/5.0 (compatible; Googlebot/2.1)', 'warning invalid-agent', 'Googlebot'],
  ['GPTBot, ccbot', 'warning invalid-agent', 'GPTBot\nUser-agent: CCBot'],
  ['GPTBot/1.0', 'warning invalid-agent', 'GPTBot'],
  ['OpenAI GPTBot', 'warning invalid-agent', 'GPTBot'],
  ['dotbot/1.0', 'hint invalid-agent', 'dotbot'],
  ['"*"', 'warning invalid-agent', '*'],
  ['All', 'warning invalid-agent', '*'],
  ['*bot', 'hint invalid-agent', undefined],
  ['', 'warning invalid-agent', undefined],
  ['GPT-Bot', 'warning misspelled-agent', 'GPTBot'],
  ['GTPBot', 'warning misspelled-agent', 'GPTBot'],
  ['Googelbot-Image', 'warning misspelled-agent', 'Googlebot-Image'],
  ['anthropic-ai', 'warning retired-agent', 'anthropic-ai\nUser-agent: ClaudeBot'],
  ['ia_archiver', 'hint retired-agent', 'ia_archiver\nUser-agent: archive.org_bot'],
  ['Perplexity-User', 'hint agent-ignores-rules', undefined],
  ...['MJ12bot', 'Screaming Frog SEO Spider', 'SemrushBot-SA', 'Offline Explorer', 'HotBot'].map((value) => [
    value,
    undefined,
    undefined,
  ]),
])('the agent %j: %s', (value, finding, fixed) => {
  const model = parse(`User-agent: ${value}\nDisallow: /\n`);
  expect(found(model)).toEqual(finding ? [finding] : []);
  const [fix] = fixesIn(model);
  expect(fix && applyEdits(model.document, fix.edits)).toBe(fixed && `User-agent: ${fixed}\nDisallow: /\n`);
});

test('a typo says whether Google still reads it, and what follows', () => {
  const messages = check(`
    User-agent: *
    Dissallow: /
    ^^^^^^^^^ error misspelled-field
    Disallow: /a

    User-agnet: BadBot
    ^^^^^^^^^^ error misspelled-field
    Disallow: /
    Disallow: /a
  `);
  expect(messages[0]).toContain('Google still reads it as Disallow, where it blocks the whole site');
  expect(messages[1]).toContain('the rules below it apply to any unnamed crawler (line 1) instead');
});

test('a relative sitemap is completed from the known site', () => {
  const other = 'Sitemap: https://a.test/1.xml\n';
  checkFix(`${other}Sitemap: /2.xml\n`, 'Change', `${other}Sitemap: https://a.test/2.xml\n`);
  checkFix('Sitemap: /2.xml\n', 'Change', 'Sitemap: https://b.test/2.xml\n', {
    siteFacts: { statedSite: 'https://b.test' },
  });
});

describe('the file as a whole', () => {
  const fromBytes = (bytes) => {
    const { text, undecodable } = decode(bytes);
    return Model.parse(text, { undecodable });
  };

  test.each([
    '<!DOCTYPE html>\n<p>Disallow /</p>',
    '{"error": "Not found"}',
    '<?xml version="1.0"?><Error/>',
    'GIF89a\x01\0',
    '{\\rtf1 User-agent: *',
  ])('%j is not a robots.txt, and nothing else', (content) =>
    expect(found(parse(content))).toEqual(['error not-robots-txt']),
  );

  test.each(['', '\n', '# Nothing to see.\n'])('%j is fine', (content) => expect(found(parse(content))).toEqual([]));

  test('UTF-16 is named, with or without its mark', () => {
    for (const mark of ['\uFEFF', '']) {
      const bytes = Buffer.from(`${mark}User-agent: *\r\nDisallow: /\r\n`, 'utf16le');
      for (const model of [fromBytes(bytes), fromBytes(bytes.swap16())]) {
        expect(runChecks(model).map((finding) => finding.message)).toEqual([expect.stringContaining('UTF-16')]);
      }
    }
  });

  test('Latin-1 is an error in a rule, and in a comment a warning that hides nothing', () => {
    expect(found(fromBytes(Buffer.from(inGroup('Disallow: /café'), 'latin1')))).toEqual(['error wrong-encoding']);
    expect(found(fromBytes(Buffer.from('User-agent: *\nDisallow: / # café', 'latin1')))).toEqual([
      'warning wrong-encoding',
      'error blocks-everything',
    ]);
  });

  test('the size limit is marked where it cuts, and later lines get nothing', () => {
    const findings = runChecks(parse(`User-agent: *\n#${'x'.repeat(511_973)}\nDisallow: /private\nDisalow: /b\n`));
    expect(findings.map(({ code, range }) => [code, range.start])).toEqual([
      ['file-too-large', { line: 2, character: 11 }],
    ]);
    expect(findings[0].message).toContain('"Disallow: /"');
  });

  test('input over 32 MiB is refused', () => expect(() => parse('#'.repeat(32 * 2 ** 20 + 1))).toThrow('32 MiB'));
});

test.each(['LLMs', 'llms-full.txt', 'LLM-Content', 'LLMs-Txt'])(
  '%s is as unknown as the rest of its family',
  (name) => {
    const findings = runChecks(parse(`User-agent: *\nDisallow:\n${name}: https://a.test/llms.txt\n`));
    expect(findings).toMatchObject([{ code: 'unknown-field', message: expect.stringContaining('Lighthouse') }]);
  },
);

test.each(['// private area', '//private', '/* old */', '<!-- old -->', '; old', '(private area)', 'private area'])(
  'the note %j after a path becomes a comment, and is never encoded',
  (note) => {
    const model = parse(`User-agent: *\nDisallow: /admin/ ${note}\n`);
    const results = fixesIn(model).map(({ edits }) => applyEdits(model.document, edits));
    expect(results).toEqual([`User-agent: *\nDisallow: /admin/ # ${note}\n`]);
  },
);
