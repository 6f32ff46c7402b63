import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../editor/programs';
import { folderWith } from '../support/command';
import { install, pack } from './npm';

test("the library works from an installed tarball: the manual's example, CommonJS, and types for both", () => {
  const typed = `import { parse, type Result } from 'robots-lens';
    const result: Result = parse('').test('/', '*');
    // @ts-expect-error It may be null.
    export const allowed: boolean = result.allowed;`;
  const cwd = folderWith({
    'package.json': '{}',
    'public/robots.txt': 'User-agent: *\nDisallow: /cart/\n',
    'example.mjs': /```js\n(.*?)```/s.exec(readFileSync(join(project, 'docs/reference/library.md'), 'utf8'))[1],
    'common.cjs': "console.log(require('robots-lens').parse('User-agent: *\\nDisallow: /a').test('/a', '*').line)",
    'typed.mts': typed,
    'typed.cts': typed,
  });
  install(cwd, pack());
  const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

  expect(node('example.mjs')).toMatchObject({ status: 0, stderr: '' });
  expect(node('common.cjs').stdout).toMatch(/2/);
  const compiler = join(project, 'node_modules/typescript/bin/tsc');
  expect(node(compiler, '--noEmit', '--strict', '--module', 'node16', 'typed.mts', 'typed.cts')).toMatchObject({
    status: 0,
    stdout: '',
  });
});
