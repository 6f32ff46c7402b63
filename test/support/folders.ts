import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const atExit = [];
process.on('exit', () => atExit.forEach((remove) => remove()));

/** A temporary folder. `whenDone` is given the function that removes it. */
export function scratch(files = {}, whenDone = (remove) => atExit.push(remove)) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'robots-lens-')));
  whenDone(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function commitAll(folder) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', ...args], { cwd: folder });
  git('init', '--quiet', '--initial-branch=main');
  git('add', '.');
  git('commit', '--quiet', '--message', 'Start');
  return folder;
}
