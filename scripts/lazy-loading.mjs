/** For the build: what is left out of a bundle until it is first used. */

/** Most runs need none of these, so each is a file of its own, which is read when it is first used. */
export const heavyPackages = [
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
export const heavyParts = {
  'sources/embedded': ['readEmbedded'],
  'sources/generators': ['middlewareDiverts', 'readCode', 'settingsInScript'],
  'sources/templates': ['readTemplate'],
};

/** Parts of Node that take milliseconds to load, and that libraries import for features which we do not use. */
export const builtIns = ['child_process', 'crypto', 'net', 'readline'].flatMap((name) => [name, `node:${name}`]);

export const lazyFile = (name) => `lazy/${name.replace(/^@/, '').replaceAll('/', '-')}`;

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
export function lazily(names, platform, folder = './') {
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
