import { execFile } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { scratch } from './folders';
import { cli } from './lsp';

/** A folder that lasts until the test ends. */
export const folderWith = (files = {}) => scratch(files, onTestFinished);

/** Runs the built command. */
export function run(args, { cwd = undefined, input = '', nodeFlags = [] } = {}) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [...nodeFlags, cli, ...args],
      { cwd, maxBuffer: 1 << 28 },
      (_error, out, err) => resolve({ code: child.exitCode, out, err }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}
