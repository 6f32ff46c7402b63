import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { cli } from './lsp';

/** A folder that lasts until the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'robots-lens-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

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
