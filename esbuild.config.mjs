import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const isDebug = process.argv.includes('--debug');
const node = { platform: 'node', target: 'node20', format: 'cjs' };
const browser = { platform: 'browser', target: 'es2022' };

/** It is half of the command's size, and needed only where a site's files lie beside robots.txt. */
const lazyHtmlParser = {
  name: 'lazy-html-parser',
  setup: (plugin) =>
    plugin.onResolve({ filter: /^htmlparser2$/ }, () => ({ path: './htmlparser2.js', external: true })),
};

const bundles = {
  cli: { ...node, entry: 'server/src/cli/launch.ts', banner: { js: '#!/usr/bin/env node' } },
  commands: {
    ...node,
    entry: 'server/src/cli/main.ts',
    banner: { js: '(function (require, __filename) {' },
    footer: { js: '})' },
    plugins: [lazyHtmlParser],
  },
  htmlparser2: { ...node, entry: 'htmlparser2' },
  server: { ...node, entry: 'server/src/lsp/node-main.ts' },
  client: { ...node, entry: 'client/src/node-main.ts' },
  'server-web': { ...browser, entry: 'server/src/lsp/worker-main.ts', format: 'iife' },
  'client-web': { ...browser, entry: 'client/src/web-main.ts', format: 'cjs' },
  tester: { ...browser, entry: 'client/src/tester/page.ts', format: 'iife' },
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

/** Runs the command once and saves its bytecode for launch.ts. */
const saveBytecode = `
  const fs = require('node:fs');
  const script = new (require('node:vm').Script)(fs.readFileSync('dist/commands.js', 'utf8'));
  process.argv = ['node', 'robots-lens', 'check', 'docs/example/robots.txt'];
  process.on('exit', () => fs.writeFileSync('dist/commands.js.cache', script.createCachedData()));
  script.runInThisContext()(require, 'dist/commands.js');`;

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all(
  Object.entries(bundles).map(([name, { entry, ...options }]) =>
    build({
      ...options,
      entryPoints: [entry],
      outfile: `dist/${name}.js`,
      bundle: true,
      external: ['vscode'],
      minify: !isDebug,
      sourcemap: isDebug,
      metafile: true,
      logLevel: 'warning',
    }),
  ),
);
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `${notices(results)}\n`);
if (!isDebug) spawnSync(process.execPath, ['-e', saveBytecode]);
