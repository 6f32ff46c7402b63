import { expect, test } from 'vitest';
import { textOf } from '../../../server/src/sources/source';
import { readTemplate } from '../../../server/src/sources/templates';
import { linesHole, valueHole } from '../../../server/src/syntax/holes';
import { read, route } from './reading';

/** A random program that builds lists and strings under conditions. `outside` is what the reader cannot see. */
function programFrom(seed) {
  const below = (limit) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * limit);
  const pick = (...ways) => ways[below(ways.length)]();
  const one = (...texts) => texts[below(texts.length)];
  const name = () => one('a', 'b', 'o.list');
  const path = (depth = 0) =>
    pick(
      () => `'/${below(9)}'`,
      () => one('s', 'o.text', `'/${below(9)}'`),
      () => (depth > 1 ? 's' : `(${check(depth + 1)} ? ${path(depth + 1)} : ${path(depth + 1)})`),
      () => (depth > 1 ? 's' : `\`\${${path(depth + 1)}}x\`${one('', '.slice(1)', '.trim()', `.replace('1', '2')`)}`),
      () =>
        one(`(env.A || '/z')`, `(env.B ?? '/y')`, `(a[0] ?? '/n')`, `(a.find((p) => p === '/1') || '/f')`, 'add(s)'),
    );
  const check = (depth = 0) =>
    pick(
      () =>
        one(
          'env.A',
          '!env.B',
          `env.A === 'x'`,
          `env.A !== 'y'`,
          'env.B == null',
          `env.B === ''`,
          'env.A === undefined',
        ),
      () =>
        one(`${name()}.length > 1`, `${name()}.includes('/1')`, `s === '/1'`, 'a === b', `b.every((p) => p !== '/2')`),
      () => (depth > 0 ? 'env.B' : `(${check(1)} ${one('&&', '||')} ${check(1)})`),
    );
  const list = () =>
    pick(
      name,
      () => `[${path()}, ...${name()}]`,
      () =>
        `${name()}.${one('map((p) => p + 1)', `filter((p) => p !== '/1')`, 'slice(1)', 'concat(s)', 'flatMap((p) => [p, s])')}`,
      () => one(`[...new Set(${name()})]`, `outside.list.map((p) => p + s)`, `(${check()} ? a : b)`),
    );
  const block = (depth) => `{ ${Array.from({ length: 1 + below(3) }, () => statement(depth + 1)).join(' ')} }`;
  const simple = [
    () => `${name()}.push(${path()});`,
    () => `${name()} = ${list()};`,
    () => `${one('s', 'o.text')} ${one('=', '+=', '||=')} ${path()};`,
    () =>
      one(
        `o = { ...o, text: s };`,
        `[a, b] = [b, a];`,
        `outside.check();`,
        `outside.check();`,
        `outside.change(${name()});`,
      ),
    () => `if (${check()}) ${one('return;', 'throw new Error();')}`,
  ];
  const statement = (depth) =>
    pick(
      ...simple,
      ...(depth > 1
        ? []
        : [
            () => `if (${check()}) ${block(depth)} else ${block(depth)}`,
            () => `try ${block(depth)} catch ${block(depth)}${one('', '', ' finally { s += 1; }')}`,
            () =>
              `for (const p of [...${one(name(), 'outside.list')}]) { if (${check()}) ${one('break', 'continue')}; ${block(depth)} }`,
            () => `switch (env.A) { case 'x': ${block(depth)} ${one('break;', '')} default: ${block(depth)} }`,
            () => `${one('[1, 2].forEach', 'outside.list.map', 'outside.call')}(() => ${block(depth)});`,
          ]),
    );
  return `const { env } = process; let a = ['/1'], b = [], s = '/s', o = { list: a, text: '/o' };
    const add = (p) => (b.push(p), p);
    function work() ${block(0)}
    const GET = () => { work(); return new Response([...a, '-', ...b, '-', ...o.list, s, o.text].map((p) => 'Allow: ' + p).join('\\n')); };`;
}

function* resultsOf(program) {
  for (const A of [undefined, 'x', 'y'])
    for (const B of [undefined, '', '/1'])
      for (const failing of [0, 1, 2]) {
        let calls = 0;
        const outside = {
          list: ['/7', '/8'].slice(failing),
          check() {
            if (++calls === failing) throw new Error();
          },
          change: (list) => list.unshift('/changed'),
          call: (callback) => failing && callback(),
        };
        try {
          yield new Function('process', 'outside', 'Response', `${program} return GET();`)(
            { env: { A, B } },
            outside,
            String,
          ).toString();
        } catch (error) {
          if (error.message !== '') throw error;
        }
      }
}

/** Each hole may stand for any text. A literal's own line breaks are compared. */
function fits(rendering, text) {
  const [start, ...stretches] = rendering.split(new RegExp(`[${valueHole}${linesHole}]`));
  if (stretches.length === 0) return rendering === text;
  let at = text.startsWith(start) ? start.length : -1;
  for (const stretch of stretches)
    if (at >= 0) at = text.indexOf(stretch, at) < 0 ? -1 : text.indexOf(stretch, at) + stretch.length;
  return at >= 0 && text.endsWith(stretches.at(-1));
}

/** One copy of a line stands for all the turns of a loop over an unknown list, and each turn may take another branch. */
function fitsWithRepeats(renderings, text) {
  const lines = text.split('\n');
  const all = renderings.map((rendering) => rendering.split('\n'));
  return (
    lines.every((line) => all.flat().some((own) => fits(own, line))) &&
    all.some((own) => own.every((one) => lines.some((line) => fits(one, line))))
  );
}

const readers = {
  'a route': (program) => read(route, `${program} export { GET };`),
  EJS: (program) => readTemplate(`<% const Response = String; ${program} %><%- GET() %>`, 'robots.txt.ejs'),
};

test.each(Object.keys(readers))(
  'whatever a program really serves fits one of its renderings in %s',
  async (kind) => {
    let exact = 0;
    const rounds = 600 * Number(process.env.EFFORT ?? 1);
    for (let seed = 1; seed <= rounds; seed++) {
      const program = programFrom(seed * 7919 + 1_000_002 + Number(process.env.SEED ?? 1));
      const source = await readers[kind](program);
      // An unknown list may be empty, and its line is then not there.
      const renderings = source.renderings.map((one) => textOf(one).replace(/\n?\uE001\n?/g, linesHole));
      if (!/[\uE000\uE001]/.test(renderings.join())) exact++;
      for (const text of new Set(resultsOf(program)))
        expect(
          renderings.some((rendering) => fits(rendering, text)) ||
            (program.includes('outside.list') && fitsWithRepeats(renderings, text)),
          `${program}\n${text}\n${renderings.join('\n--\n')}`,
        ).toBe(true);
    }
    expect(exact).toBeGreaterThan(rounds / 3);
  },
  600_000,
);
