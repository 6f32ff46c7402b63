import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const isDebug = process.argv.includes('--debug');
const node = { platform: 'node', target: 'node20', format: 'cjs' };
const browser = { platform: 'browser', target: 'es2022' };

const bundles = {
  cli: { ...node, entry: 'server/src/cli/main.ts', banner: { js: '#!/usr/bin/env node' } },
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
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `${notices(results)}\n`);
