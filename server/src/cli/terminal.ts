import { fstatSync, writeSync } from 'node:fs';
import { describeSystemError } from '../node/host';

/** All output goes through here. Text from a file or a site never reaches the terminal with its control characters. */

const control = /[\0-\x08\x0B-\x1F\x7F-\x9F\u2028-\u202E\u2066-\u2069]/g;
const colours = { red: 31, green: 32, yellow: 33, blue: 34, dim: 2, bold: 1 };

const streamOf = (fd: 1 | 2): NodeJS.WriteStream => (fd === 1 ? process.stdout : process.stderr);

/** Node's stream is asked last, since loading it takes a tenth of a short run. */
function isTty(fd: 1 | 2): boolean {
  const stats = fstatSync(fd);
  return !stats.isFile() && !stats.isFIFO() && !stats.isSocket() && streamOf(fd).isTTY;
}

export const isTerminal = isTty(1);
const tellsTerminal = isTty(2);

/** Waits for a slow reader, so that output and messages stay in order where they share a pipe. */
function write(fd: 1 | 2, text: string): void {
  // A console on Windows does not take UTF-8.
  if (fd === 1 ? isTerminal : tellsTerminal) return void streamOf(fd).write(text);
  for (let rest = Buffer.from(text); rest.length > 0;) {
    try {
      rest = rest.subarray(writeSync(fd, rest));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return fd === 1 ? failOutput(error) : undefined;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function failOutput(error: unknown): void {
  // A reader such as head may close the pipe early. The exit code still tells the result.
  if (['EPIPE', 'ECONNRESET', 'EOF'].includes((error as NodeJS.ErrnoException).code ?? '')) return;
  complain(`Cannot write the output: ${describeSystemError(error)}.`);
  process.exit(2);
}

export type Colour = keyof typeof colours;

/** Spelled as in JSON, so that escaping a JSON text leaves it valid. */
export function visible(text: string): string {
  return text.replace(control, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For text that must stay on its line, such as a file name. */
export function inline(text: string): string {
  return visible(text).replaceAll('\n', '\\n');
}

export function paint(colour: Colour, text: string): string {
  const isWanted = isTerminal && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return isWanted ? `\x1b[${colours[colour]}m${text}\x1b[0m` : text;
}

/** The caller has made users' text visible. */
export function print(text: string): void {
  write(1, text);
}

export function printJson(value: unknown): void {
  print(`${visible(JSON.stringify(value))}\n`);
}

/** A file's own text: exact for a pipe, harmless on a terminal. */
export function printVerbatim(text: string): void {
  print(isTerminal ? visible(text.replace(/\r\n?/g, '\n')) : text);
}

export function tell(message: string): void {
  write(2, `${tellsTerminal ? '\r\x1b[K' : ''}${inline(message)}\n`);
}

export function complain(message: string): void {
  tell(`robots-lens: ${message}`);
}

/** Shown only on a terminal, and only once the work has proved slow. An empty text clears it. */
export function showProgress(text: string): void {
  if (process.uptime() > 0.7 && tellsTerminal)
    process.stderr.write(`\r\x1b[K${inline(text).slice(0, process.stderr.columns - 1)}`);
}
