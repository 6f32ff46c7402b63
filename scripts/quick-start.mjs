import { readFileSync } from 'node:fs';

/** For the build: changes to esbuild's output that make a bundle start sooner. */

/** V8 reads JSON faster than the same data as code. */
export const catalogueAsText = {
  name: 'catalogue-as-text',
  setup: (plugin) =>
    plugin.onLoad({ filter: /crawlers\.json$/ }, ({ path }) => {
      const compact = JSON.stringify(JSON.parse(readFileSync(path, 'utf8')));
      return { contents: `export default /* @__PURE__ */ JSON.parse(${JSON.stringify(compact)});` };
    }),
};

/** esbuild copies a CommonJS package's exports for each file that imports it, and these have hundreds. Now one file does. */
export const importedOnce = {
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
export const inAscii = (code) =>
  code.replace(/\\[\0-\x7F]|\\?([^\0-\x7F])/g, (found, other) =>
    other ? `\\u${other.charCodeAt(0).toString(16).padStart(4, '0')}` : found,
  );
