import { describe, expect, test } from 'vitest';
import { disallowed, next, read, route, served } from './reading';

test.each([
  [`const paths = ['a', 'b'].map((name, at) => \`/\${name}\${at}\`);`, '/a0|/b1'],
  [`const paths = ['en', 'fr'].flatMap((l) => ['/a', '/b'].map((p) => '/' + l + p));`, '/en/a|/en/b|/fr/a|/fr/b'],
  [`const paths = [...new Set(['/a', '/b', '/a'])].filter((p) => !p.endsWith('b')).concat(['/c'], '/d');`, '/a|/c|/d'],
  [`const paths = Object.entries({ a: 1, b: 0 }).filter(([, on]) => on).map(([name]) => '/' + name);`, '/a'],
  [`const paths = []; for (const p of ['/a', '/b', '/c']) { if (p === '/b') continue; paths.push(p); }`, '/a|/c'],
  [`const paths = []; for (let i = 1; i < 3; i++) paths.unshift('/' + i);`, '/2|/1'],
  [`const paths = ' /A, /B/ '.split(',').map((p) => p.trim().toLowerCase().replace(/\\/+$/, ''));`, '/a|/b'],
  [`enum Page { Admin = '/a' } const paths = [Page.Admin as string, (<string>'/b')!] satisfies string[];`, '/a|/b'],
  [`const { a, b = '/b', ...rest } = { a: '/a', c: '/c' }; const paths = [a, b, ...Object.values(rest)];`, '/a|/b|/c'],
  [`const site = { all: ['/a'], list() { return this.all; } }; const paths = site.none?.a.b ?? site.list();`, '/a'],
  [
    `let paths; switch (2) { case 1: paths = '/a'; case 2: paths = '/b'; case 3: paths += 'c'; break; default: paths = ''; }`,
    '/bc',
  ],
  [`const paths = ['/b', '/C', '/a']; paths.sort();`, '/C|/a|/b'],
  [`const all = { a: 1, b: 2 }; const paths = []; for (const key in all) paths.push('/' + key + all[key]);`, '/a1|/b2'],
  [`const paths = process.env.IS_PROD === true ? '/a' : '/';`, '/'],
  [`const paths = new URL('b', 'https://a.test/a/').pathname;`, '/a/b'],
  [`const paths = ['/a']; console.log(paths); JSON.stringify(paths);`, '/a'],
  [`let paths = '/a'; try { throw new Error(); paths = '/b'; } catch { paths += 'c'; }`, '/ac'],
  [
    String.raw`const paths = '/\u00e9\x41\u{1F600}\'\
b';`,
    "/éA😀'b",
  ],
])('folds %s', async (code, text) => expect(await disallowed(code)).toEqual([text]));

test.each([
  `const paths = ['/a']; extend(paths);`,
  `const paths = ['/a']; extend({ deep: [paths] });`,
  `const paths = ['/a']; later(() => paths.push('/b'));`,
  `let paths = ['/a']; later(() => { paths = ['/b']; });`,
  `function add() { paths.push('/b'); } later(() => add()); const paths = ['/a'];`,
  `const paths = ['/a']; globalThis.paths = paths;`,
  `const paths = ['/b', '/a']; paths.reverse();`,
  `const paths = ['/a']; paths[0] = '/b';`,
  `const paths = ['/a']; paths.length = 0;`,
  `const paths = ['/a']; class Adder { add() { paths.push('/b'); } } new Adder().add();`,
  `const paths = ['/a']; (async () => { await cms.ready(); paths.push('/b'); })();`,
  `const paths = ['/a']; ['/b'].forEach(async (p) => { await cms.ready(); paths.push(p); });`,
  `const all = { 1: ['/a'] }; all[cms.key].push('/b'); const paths = all[1];`,
  `const all = { paths: '/a' }; delete all.paths; const { paths } = all;`,
  `const all = { paths: '/a' }; Object.assign(all, cms); const { paths } = all;`,
  `const { paths } = { paths: '/a', ...cms };`,
  `const { paths } = { paths: '/a', [cms.key]: '/b' };`,
  `const { paths } = { get paths() { return cms.paths; } };`,
  `const paths = (async () => '/a')();`,

  `const paths = '/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!'.replace(/(a+)+$/, '');`,
  `const paths = '/a'.replace('a', '$&$&');`,
  `const paths = \`/a\${cms.b}\`.replace('ab', '');`,
])('claims nothing after %s', async (code) => expect(await disallowed(code)).toEqual(['?']));

// One turn stands for all, and the list may also be empty.
test.each([
  ['for (const page of cms.pages) paths.push(page);', ['/a|?', '/a']],
  ['cms.pages.forEach((page) => { paths.push(page); });', ['/a|?', '/a']],
  ['cms.pages.map((page) => paths.push(page));', ['?', '/a']],
  ['while (cms.more()) paths.pop();', ['?', '/a']],
  [`for (let i = 0; i < cms.count; i++) paths.push('/b');`, ['/a|?', '/a']],
  ['for (const key in cms) paths.push(key);', ['/a|?', '/a']],
  ['for (const page of cms.pages) paths = page;', ['?', '/a']],
  ['const add = (page) => paths.push(page); for (const page of cms.pages) add(page);', ['?', '/a']],
  [
    `const same = paths; for (const page of cms.pages) { if (same.length > 1) paths.push('/b'); paths.push(page); }`,
    ['?', '/a'],
  ],
  [`for (const p of paths) if (p === '/a') paths.push('/b');`, ['/a|/b']],
])('after the loop %s', async (code, texts) => {
  const served = await disallowed(`let paths = ['/a']; ${code}`);
  expect(served.map((line) => line.replace(/.*→ /, ''))).toEqual(texts);
});

describe('async calls', () => {
  const setUp = `let paths = ['/a']; async function add(path) { await 0; paths = [...paths, path]; return path; }`;

  test.each([
    `void add('/b');`,
    `const later = add('/b');`,
    `let later; later = add('/b');`,
    `const all = { later: add('/b') };`,
    `cms.waitUntil(add('/b'));`,
    `const start = () => add('/b'); void start();`,
    `await ['/b'].map(add);`,
    `const each = () => ['/b'].forEach(add); await each();`,
    `const later = Promise.all([add('/b')]);`,
    `const later = Promise.resolve().then(() => paths.push('/b'));`,
    `const later = (async () => { await 0; return paths[0]; })(); paths = ['/b']; paths = await later;`,
  ])('claims nothing after %s', async (code) => expect(await disallowed(setUp + code)).toEqual(['?']));

  test.each([
    `await add('/b');`,
    `await (paths.length ? add('/b') : add('/c'));`,
    `const start = () => add('/b'); await start();`,
    `function start() { return add('/b'); } await start();`,
    `await Promise.all([add('/b')]);`,
    `await Promise.all(['/b'].map((path) => add(path)));`,
    `await add('/b').then((path) => path);`,
    `paths = ['/a'].concat(await add('/b'));`,
    `void (async () => paths.push('/b'))();`,
    `function start() { void (async () => { await 0; })(); paths.push('/b'); } start();`,
  ])('follows %s', async (code) => expect(await disallowed(setUp + code)).toEqual(['/a|/b']));
});

describe('conditions', () => {
  test.each([
    [
      `const paths = process.env.VERCEL_ENV === 'production' ? '/a' : '/';`,
      ['process.env.VERCEL_ENV === "production" → /a', '[process.env.VERCEL_ENV !== "production" → /]'],
    ],
    [
      `const paths = ['/a']; if (import.meta.env.DEV) paths.push('/');`,
      ['!import.meta.env.DEV → /a', '[import.meta.env.DEV → /a|/]'],
    ],
    [`const paths = [cms.on ? '/a' : '/b', !cms.on ? '/c' : '/d'];`, ['cms.on → /a|/d', '!cms.on → /b|/c']],
    [
      `const paths = [cms.is === 'a' ? '/a' : '/', cms.is === 'b' ? '/b' : '/'].join('');`,
      ['cms.is === "a" → /a/', 'cms.is === "b" → //b', 'cms.is !== "a" → cms.is !== "b" → //'],
    ],
    [`const paths = cms.a && cms.b ? '/a' : '/b';`, ['cms.a → cms.b → /a', 'cms.a and !cms.b, or !cms.a → /b']],
    [
      `const isProd = cms.host === 'a.test'; const paths = isProd ? '/a' : '/';`,
      ['cms.host === "a.test" → /a', '[cms.host !== "a.test" → /]'],
    ],
    [
      `const PROD_URL = 'a.test'; const paths = cms.host !== PROD_URL ? '/' : '/a';`,
      ['cms.host === "a.test" → /a', '[cms.host !== "a.test" → /]'],
    ],
    [
      `const isProd = process.env.NODE_ENV === 'development'; const paths = isProd ? '/a' : '/';`,
      ['process.env.NODE_ENV !== "development" → /', '[process.env.NODE_ENV === "development" → /a]'],
    ],
    [`const live = cms.find(); const paths = live ? '/a' : '/';`, ['cms.find() → /a', '!cms.find() → /']],
    [
      `const paths = cms.host.includes('staging') ? '/' : '/a';`,
      ["!cms.host.includes('staging') → /a", "[cms.host.includes('staging') → /]"],
    ],
    [
      `const paths = { production: '/a' }[process.env.APP_ENV] ?? '/';`,
      ['process.env.APP_ENV === "production" → /a', '[process.env.APP_ENV !== "production" → /]'],
    ],
    [
      `const paths = []; function add() { for (const page of cms.pages) if (page) return; paths.push('/a'); } add();`,
      [expect.stringMatching(/^an item of cms.pages → $/), expect.stringMatching(/→ \/a$/)],
    ],
    [`if (!process.env.URL) throw new Error(); const paths = '/a';`, ['/a']],
    [
      `let paths = '/a'; try { cms.check(); paths = '/b'; } catch {}`,
      ['cms.check() succeeds → /b', 'cms.check() fails → /a'],
    ],
  ])('%s', async (code, texts) => expect(await disallowed(code)).toEqual(texts));

  test.each([
    `const url = process.env.URL ?? 'http://localhost:3000';`,
    `const url = process.env.A || (process.env.B ? 'https://' + process.env.B : 'http://localhost:3000');`,
    `const url = cms.on ? 'https://a.test' : 'http://localhost:3000';`,
    `let url = 'http://localhost:3000'; try { url = new URL(process.env.URL).origin; } catch {}`,
  ])('a choice of address is one rendering without its fallback: %s', async (code) => {
    const text = `${code} export default () => ({ rules: { disallow: '/a' }, host: url, sitemap: url + '/s.xml' });`;
    expect(await served(next, text)).toEqual([
      expect.stringMatching(/^User-Agent: \*\|Disallow: \/a\|\|Host: [^|l]*\?\|Sitemap: [^|l]*\?(?:\/s\.xml)?$/),
    ]);
  });

  test.each([
    [`const env = process.env.VERCEL_ENV ?? 'development'; const paths = env === 'production' ? '/a' : '/';`, ['/a']],
    [`const env = process.env.APP_ENV || 'development'; const paths = env === 'development' ? '/' : '/a';`, ['/a']],
    [
      `const paths = { production: '/a', preview: '/', development: '/' }[process.env.VERCEL_ENV ?? 'development'];`,
      ['/a'],
    ],
    [`const env = process.env.APP_ENV ?? 'production'; const paths = env === 'production' ? '/a' : '/';`, ['/a']],
    [`const paths = (process.env.OPEN ?? 'no') === 'yes' ? '/a' : '/';`, ['/', '/a']],
    [`const isProd = process.env.NODE_ENV === 'prod'; const paths = isProd ? '/a' : '/';`, ['/', '/a']],
    [`const isProd = process.env.VERCEL_ENV === 'prod'; const paths = isProd ? '/a' : '/';`, ['/']],
  ])('production after %s', async (code, texts) => {
    const live = (await disallowed(code)).filter((line) => !line.startsWith('['));
    expect(live.map((line) => line.split(' → ').at(-1)).sort()).toEqual(texts);
  });

  test('settings that the rules do not use cost nothing', async () => {
    const settings = Array.from({ length: 200 }, (_, at) => `s${at}: process.env.S${at} || 'x'`).join();
    expect(await disallowed(`const site = { ${settings}, paths: '/a' };`, 'site.paths')).toEqual(['/a']);
  });
});

describe('limits', () => {
  const thirty = Array.from({ length: 30 }, (_, at) => at);
  test.each([
    ['endless recursion', 'const f = (n) => f(n + 1); const paths = f(0);', 'never end'],
    ['branching recursion', 'const f = (n) => (n ? f(n - 1) + f(n - 1) : 1); const paths = f(35);', 'too many'],
    ['an endless loop', 'let paths = 0; for (;true;) paths++;', 'too many'],
    [
      'nested branches',
      `let paths = '/'; ${Array.from({ length: 130 }, (_, at) => `if (cms.c${at}) { paths = '/${at}';`).join('')}${'}'.repeat(130)}`,
      'too many',
    ],
    [
      'branches in a row',
      `const paths = []; ${thirty.map((at) => `if (cms.c${at}) paths.push('/${at}');`).join('')}`,
      'too many',
    ],
    ['a doubling string', `let paths = '/aaaa'; ${'paths += paths;'.repeat(60)}`, /too many|far longer/],
    ['a doubling list', `let paths = ['/a']; ${'paths = [...paths, ...paths];'.repeat(60)}`, 'too many'],
    ['a huge repeat', `const paths = '/a'.repeat(1e9);`, 'too many'],
    ['a list in itself', `const paths = []; paths.push(paths);`, /too deeply|too many/],
    ['deep brackets', `const paths = ${'['.repeat(20_000)}${']'.repeat(20_000)};`, 'too deeply'],
    ['a huge file', `const paths = '/${'a'.repeat(1_000_000)}';`, 'longer than'],
    ['a syntax error', `\n\nconst paths = ['/a' '/b'];`, 'syntax error on line 3'],
  ])('%s is unreadable', async (_, code, reason) => expect((await disallowed(code))[0]).toMatch(reason));

  test('thousands of paths are read', async () => {
    const paths = Array.from({ length: 5000 }, (_, at) => `/p${at}`);
    const text = `const all = ${JSON.stringify(paths)}; export const GET = () => new Response(all.map((p) => \`Allow: \${p}\`).join('\\n'));`;
    expect(await served(route, text)).toEqual([paths.map((path) => `Allow: ${path}`).join('|')]);
  });
});

describe('pieces', () => {
  const placesOf = async (entry, text, files) =>
    (await read(entry, text, files)).renderings[0].pieces.map((piece) => [
      piece.kind,
      piece.text,
      text.slice(piece.start, piece.end),
    ]);

  test('what the framework prints lies on the literal that caused it', async () => {
    expect(await placesOf(next, String.raw`export default () => ({ rules: { disallow: '/a\x41b' } });`)).toEqual(
      expect.arrayContaining([
        ['computed', 'Disallow: ', String.raw`/a\x41b`],
        ['literal', '/a', '/a'],
        ['escape', 'A', String.raw`\x41`],
        ['computed', '\n', String.raw`/a\x41b`],
      ]),
    );
  });

  test('text from another file lies on the expression that brought it', async () => {
    const text = `import { site } from './site'; export default () => ({ rules: { userAgent: site.bot, disallow: site.paths } });`;
    const files = { 'app/site.ts': `export const site = { bot: 'A', paths: ['/a'] };` };
    expect(await placesOf(next, text, files)).toEqual(
      expect.arrayContaining([
        ['computed', 'A', 'site.bot'],
        ['computed', '/a', 'site.paths'],
      ]),
    );
  });

  test.each([`''`, `['A', '']`])('an empty name in %s has a piece to complete in', async (agent) => {
    const text = `export default () => ({ rules: { userAgent: ${agent} } });`;
    const at = text.indexOf(`''`) + 1;
    const { pieces } = (await read(next, text)).renderings[0];
    expect(pieces).toContainEqual(expect.objectContaining({ kind: 'literal', text: '', start: at, end: at }));
  });

  test.each([
    [`'/\\n'`, String.raw`\'"` + '`${a}\\\\\\n'],
    [`"/\\n"`, String.raw`'\"` + '`${a}\\\\\\n'],
    ['`/\\n`', `'"` + '\\`\\${a}\\\\\\n'],
    ['`/\r\n`', `'"` + '\\`\\${a}\\\\\r\n'],
  ])('new text is quoted as in %s', async (literal, written) => {
    const { renderings } = await read(route, `export const GET = () => new Response(${literal});`);
    expect(renderings[0].pieces[0].encode('\'"`${a}\\\n')).toBe(written);
  });

  test('a literal of one value takes no line break', async () => {
    const { renderings } = await read(route, `export const GET = () => new Response('Allow: /');`);
    expect(renderings[0].pieces[0].encode('\nAllow: /a')).toBeUndefined();
  });

  test.each([String.raw`['a', 'b', 'c'].join('\n')`, "['a', 'b'].map((path) => `Allow: /${path}\\n`).join('')"])(
    'a literal that is printed several times takes no new line: %s',
    async (body) => {
      const { renderings } = await read(route, `export const GET = () => new Response(${body});`);
      const lineBreak = renderings[0].pieces.find(({ text }) => text === '\n');
      expect([lineBreak.encode('\nAllow: /a'), lineBreak.encode('$')]).toEqual([undefined, '$']);
    },
  );

  test('comments are the text inside their marks', async () => {
    const text = `// one\nexport default () => ({ rules: { disallow: '// no' } }); /* two */`;
    expect((await read(next, text)).comments.map(({ start, end }) => text.slice(start, end))).toEqual([
      ' one',
      ' two ',
    ]);
  });
});
