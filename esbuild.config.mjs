import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { builtIns, heavyPackages, heavyParts, lazily, lazyFile } from './scripts/lazy-loading.mjs';
import { catalogueAsText, importedOnce, inAscii } from './scripts/quick-start.mjs';

const isDebug = process.argv.includes('--debug');
const node = { platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'] };
const browser = { platform: 'browser', target: 'es2022' };

/** Node and the Web Worker read the same lazy files. The function keeps their names out of the worker's global scope. */
const anywhere = {
  ...browser,
  format: 'cjs',
  conditions: ['worker', 'module'],
  banner: { js: '((module, exports, require) => {' },
  footer: { js: '})(module, exports, require);' },
};

const heavy = [...heavyPackages, ...Object.keys(heavyParts)];
const light = lazily([...heavy, ...builtIns], node);

/** A small file that starts the real bundle from V8's code cache. `job` is an expression that names the cache. */
function cached(name, bundle, job = "'editor'", banner = undefined) {
  const contents = `module.exports = require('./server/src/node/code-cache')
    .loadCached(require('node:path').join(__dirname, '${name}-main.js'), ${job}, require);`;
  return { [`${name}.js`]: { ...node, stdin: { contents, resolveDir: '.' }, banner }, [`${name}-main.js`]: bundle };
}

/** The subcommand. Asking for its help runs other code. */
const commandJob = "/^[a-z]+\\b(?!.* (-h|--help))/.exec(process.argv.slice(2).join(' '))?.[0] ?? 'help'";

const bundles = {
  ...cached('cli', { ...light, entry: 'server/src/cli/main.ts' }, commandJob, {
    js: '#!/usr/bin/env node',
  }),
  ...cached('server', { ...light, entry: 'server/src/lsp/node-main.ts' }),
  ...cached('node-client', { ...lazily(builtIns, node), entry: 'client/src/node-client.ts' }),
  'library.js': { ...lazily(heavy, node), entry: 'server/src/library/index.ts' },
  'client.js': { ...lazily([], node), entry: 'client/src/node-main.ts', external: ['vscode', './node-client'] },
  'server-web.js': { ...lazily(heavy, browser), entry: 'server/src/lsp/worker-main.ts', format: 'iife' },
  'client-web.js': { ...browser, entry: 'client/src/web-main.ts', format: 'cjs' },
  'tester.js': { ...browser, entry: 'client/src/tester/page.ts', format: 'iife' },
  ...Object.fromEntries(
    heavyPackages.map((entry) => [`${lazyFile(entry)}.js`, { ...(entry === 'undici' ? node : anywhere), entry }]),
  ),
  ...Object.fromEntries(
    Object.keys(heavyParts).map((name) => [
      `${lazyFile(name)}.js`,
      { ...lazily(heavyPackages, anywhere, '../'), entry: `server/src/${name}/index.ts` },
    ]),
  ),
};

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
