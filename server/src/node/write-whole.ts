import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../support/refusal';
import { describeSystemError } from './host';

function endBy(signal: NodeJS.Signals): void {
  process.off(signal, endBy).kill(process.pid, signal);
}

/**
 * A signal with a listener waits until synchronous work is done. The listeners stay, because one that is taken away
 * loses a signal that has arrived but was not yet handed to it.
 */
function deferSignals(): void {
  if (process.listeners('SIGINT').includes(endBy)) return;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, endBy);
  // A waiting signal does not keep the process alive.
  process.once('beforeExit', () => void setImmediate());
}

function giveAway(path: string, uid: number, gid: number): void {
  try {
    chownSync(path, uid, gid);
  } catch {
    // Only root may.
  }
}

/**
 * Replaces a file's text wholly or not at all, through links and with its permissions. `expected` is what the file
 * held when it was read. The libraries for this take a short write for a whole one, which `writeFileSync` does not.
 */
export async function writeWhole(path: string, text: string, expected: Uint8Array): Promise<void> {
  deferSignals();
  // A signal that is waiting ends the process here, before another file is changed.
  await setImmediate();
  let temporary: string | undefined;
  try {
    const target = realpathSync.native(path);
    const stats = statSync(target);
    if (!stats.isFile()) throw new Refusal('it is not a regular file');
    if (stats.nlink > 1) throw new Refusal('it has a second name, a hard link, which would keep the old text');
    // A rename needs no right to write, and root has every right.
    if ((stats.mode & 0o222) === 0) throw new Refusal('it is read-only');
    accessSync(target, constants.W_OK);
    temporary = join(dirname(target), `.${basename(target)}.${randomUUID()}`);
    writeFileSync(temporary, text, { flag: 'wx', mode: 0o600, flush: true });
    giveAway(temporary, stats.uid, stats.gid);
    chmodSync(temporary, stats.mode);
    if (!readFileSync(target).equals(expected)) throw new Refusal('it changed in the meantime');
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw new Refusal(`Cannot write ${path}: ${describeSystemError(error)}. The file is as it was.`);
  }
}
