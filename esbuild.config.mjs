import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const isDebug = process.argv.includes('--debug');
const node = { platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'] };
const browser = { platform: 'browser', target: 'es2022' };

/** Most runs need none of these, so each is a file of its own, which is read when it is first used. */
const heavyPackages = [
  '@babel/parser',
  '@lezer/go',
  '@lezer/java',
  '@lezer/php',
  '@lezer/python',
  '@lezer/rust',
  '@zip.js/zip.js/lib/zip-core-reader.js',
  'htmlparser2',
  'jsonc-parser',
  'mdast-util-from-markdown',
  'papaparse',
  'smol-toml',
  'string-width',
  'tldts',
  'undici',
  'yaml',
];

/** Parts of our own that most runs do not need either, by their folders. They share no class with the rest. */
const heavyParts = {
  'sources/embedded': ['readEmbedded'],
  'sources/generators': ['middlewareDiverts', 'readCode', 'settingsInScript'],
  'sources/templates': ['readTemplate'],
};

/** Parts of Node that take milliseconds to load, and that libraries import for features which we do not use. */
const builtIns = ['child_process', 'crypto', 'net', 'readline'].flatMap((name) => [name, `node:${name}`]);

const lazyFile = (name) => `lazy/${name.replace(/^@/, '').replaceAll('/', '-')}`;

/** A stand-in for a module, which reads the real one from dist/ when one of its exports is first used. */
async function standIn(name) {
  const names = heavyParts[name] ?? Object.keys(await import(name)).filter((key) => key !== '__esModule');
  return `let loaded;
    const load = () => (loaded ??= require('${builtIns.includes(name) ? name : `./${lazyFile(name)}.js`}'));
    Object.defineProperty(exports, '__esModule', { value: true });
    for (const name of ${JSON.stringify(names)})
      Object.defineProperty(exports, name, { enumerable: true, get: () => load()[name] ?? load() });`;
}

/** `folder` leads from the bundle to dist/. */
function lazily(names, folder = './', platform = node) {
  const setup = (plugin) => {
    plugin.onResolve({ filter: /./ }, ({ path, namespace }) => {
      if (namespace === 'lazy') return { path: path.replace(/^\.\//, folder), external: true };
      const name = path.replace(/^(\.\.\/)+/, '');
      return names.includes(name) ? { path: name, namespace: 'lazy' } : undefined;
    });
    plugin.onLoad({ filter: /./, namespace: 'lazy' }, async ({ path }) => ({ contents: await standIn(path) }));
  };
  return { ...platform, plugins: [{ name: 'lazily', setup }], supported: { 'dynamic-import': false } };
}

/** Node and the Web Worker read the same lazy files. The function keeps their names out of the worker's global scope. */
const anywhere = {
  ...browser,
  format: 'cjs',
  conditions: ['worker', 'module'],
  banner: { js: '((module, exports, require) => {' },
  footer: { js: '})(module, exports, require);' },
};

const heavy = [...heavyPackages, ...Object.keys(heavyParts)];

/** A small file that starts the real bundle from V8's code cache. `job` is an expression that names the cache. */
function cached(name, bundle, job = "'editor'", banner = undefined) {
  const contents = `module.exports = require('./server/src/node/code-cache')
    .loadCached(require('node:path').join(__dirname, '${name}-main.js'), ${job}, require);`;
  return { [`${name}.js`]: { ...node, stdin: { contents, resolveDir: '.' }, banner }, [`${name}-main.js`]: bundle };
}

/** The subcommand. Asking for its help runs other code. */
const commandJob = "/^[a-z]+\\b(?!.* (-h|--help))/.exec(process.argv.slice(2).join(' '))?.[0] ?? 'help'";

const bundles = {
  ...cached('cli', { ...lazily([...heavy, ...builtIns]), entry: 'server/src/cli/main.ts' }, commandJob, {
    js: '#!/usr/bin/env node',
  }),
  ...cached('server', { ...lazily([...heavy, ...builtIns]), entry: 'server/src/lsp/node-main.ts' }),
  ...cached('node-client', { ...lazily(builtIns), entry: 'client/src/node-client.ts' }),
  'library.js': { ...lazily(heavy), entry: 'server/src/library/index.ts' },
  'client.js': { ...lazily([]), entry: 'client/src/node-main.ts', external: ['vscode', './node-client'] },
  'server-web.js': { ...lazily(heavy, './', browser), entry: 'server/src/lsp/worker-main.ts', format: 'iife' },
  'client-web.js': { ...browser, entry: 'client/src/web-main.ts', format: 'cjs' },
  'tester.js': { ...browser, entry: 'client/src/tester/page.ts', format: 'iife' },
  ...Object.fromEntries(
    heavyPackages.map((entry) => [`${lazyFile(entry)}.js`, { ...(entry === 'undici' ? node : anywhere), entry }]),
  ),
  ...Object.fromEntries(
    Object.keys(heavyParts).map((name) => [
      `${lazyFile(name)}.js`,
      { ...lazily(heavyPackages, '../', anywhere), entry: `server/src/${name}/index.ts` },
    ]),
  ),
};

/** V8 reads JSON faster than the same data as code. */
const catalogueAsText = {
  name: 'catalogue-as-text',
  setup: (plugin) =>
    plugin.onLoad({ filter: /crawlers\.json$/ }, ({ path }) => ({
      contents: `export default /* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(JSON.parse(readFileSync(path, 'utf8'))))});`,
    })),
};

/** esbuild copies a CommonJS package's exports for each file that imports it, and these have hundreds. Now one file does. */
const importedOnce = {
  name: 'imported-once',
  setup(plugin) {
    const filter = /^vscode(-language(client|server|server-protocol))?$/;
    plugin.onResolve({ filter }, ({ path, kind, namespace }) =>
      kind === 'import-statement' && namespace === 'file' ? { path, namespace: 'once' } : undefined,
    );
    plugin.onLoad({ filter, namespace: 'once' }, ({ path }) => ({
      contents: `export * from '${path}';`,
      resolveDir: '.',
    }));
  },
};

/** esbuild leaves other characters in regular expressions. One of them doubles a script's size in memory. */
const inAscii = (code) =>
  code.replace(/\\[\0-\x7F]|\\?([^\0-\x7F])/g, (found, other) =>
    other ? `\\u${other.charCodeAt(0).toString(16).padStart(4, '0')}` : found,
  );

/** The licence of every package that ended up in a bundle. */
function notices(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const entries = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[sc]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}`;
  });
  return [readFileSync('server/src/crawlers/NOTICE.txt', 'utf8').trim(), ...entries].join(`\n\n${'-'.repeat(80)}\n\n`);
}

const declarations = `${readFileSync('server/src/protocol/library.ts', 'utf8')}
export declare const parse: Parse;
`;

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all(
  Object.entries(bundles).map(([name, { entry, ...options }]) =>
    build({
      external: ['vscode'],
      ...options,
      plugins: [...(options.plugins ?? []), catalogueAsText, importedOnce],
      entryPoints: entry && [entry],
      outfile: `dist/${name}`,
      bundle: true,
      minify: !isDebug,
      sourcemap: isDebug,
      metafile: true,
      logLevel: 'warning',
    }),
  ),
);
for (const name of Object.keys(bundles)) writeFileSync(`dist/${name}`, inAscii(readFileSync(`dist/${name}`, 'utf8')));
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/library.mjs', "import library from './library.js';\n\nexport const { parse } = library;\n");
for (const name of ['library.d.ts', 'library.d.mts']) writeFileSync(`dist/${name}`, declarations);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `${notices(results)}\n`);
