import js from '@eslint/js';
import regexp from 'eslint-plugin-regexp';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Each layer may import those before it. docs/architecture.md says what they are for. */
const core = [
  'support',
  'syntax',
  'sources',
  'crawlers',
  'matching',
  'planning',
  'site',
  'lists',
  'checks',
  'features',
  'served',
  'service',
];
const shells = ['lsp', 'cli', 'library'];
const layers = [...core, 'node', ...shells];

/** Bans static and dynamic imports alike. */
function banning(...patterns) {
  const dynamic = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
    message,
  }));
  return {
    '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
    'no-restricted-syntax': ['error', ...dynamic],
  };
}

const anyOf = (names) => `^(\\.\\./)+(${names.join('|')})(/|$)`;

function layerRules(layer) {
  const later = [...layers.slice(layers.indexOf(layer) + 1), 'client'];
  const direction = { regex: anyOf(later), message: 'Imports point only to earlier layers.' };
  const door = {
    regex: `${anyOf([...core.slice(1, -1), ...shells.filter((shell) => shell !== layer), 'client'])}|/service/`,
    message: 'A shell sees only service/index.ts.',
  };
  const io = { regex: '^(vscode(?!-uri$)|node:)', message: 'The core knows no editor and does no I/O.' };
  const messages = {
    regex: '/protocol/(?!names$)',
    allowTypeImports: true,
    message: "The core takes only the protocol's types.",
  };
  const rules = shells.includes(layer)
    ? banning(door)
    : layer === 'node'
      ? banning(direction)
      : {
          ...banning(direction, io, messages),
          'no-restricted-globals': ['error', 'process', 'Buffer', 'require', 'fetch', 'console'],
        };
  return { files: [`server/src/${layer}/**/*.ts`], rules };
}

export default defineConfig(
  { ignores: ['dist', '.cache'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['*.mjs'], languageOptions: { globals: { process: 'readonly' } } },
  {
    files: ['client/src/**', 'server/src/**'].map((folder) => `${folder}/*.ts`),
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
      eqeqeq: 'error',
      // Control characters are what several checks and the terminal's guard look for.
      'no-control-regex': 'off',
    },
  },
  {
    // A line can be 500 KiB long, so no expression may take more than linear time.
    files: ['client/src/**/*.ts', 'server/src/**/*.ts'],
    plugins: { regexp },
    rules: { 'regexp/no-super-linear-backtracking': 'error', 'regexp/no-super-linear-move': 'error' },
  },
  layers.map(layerRules),
  {
    files: ['client/src/**/*.ts'],
    rules: banning({ regex: 'server/src/(?!protocol/)', message: 'The client takes only the protocol.' }),
  },
);
