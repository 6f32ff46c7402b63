import { fstatSync, writeSync } from 'node:fs';
import { describeSystemError } from '../node/host';
import { once } from '../support/collections';

/** All output goes through here. Text from a file or a site never reaches the terminal with its control characters. */

const control = /[\0-\x08\x0B-\x1F\x7F-\x9F\u2028-\u202E\u2066-\u2069]/g;
const colours = { red: 31, green: 32, yellow: 33, blue: 34, dim: 2, bold: 1 };

export const isTerminal = fstatSync(1).isCharacterDevice() && process.stdout.isTTY;

function failOutput(error: unknown): void {
  // A reader such as head may close the pipe early. The exit code still tells the result.
  if (['EPIPE', 'ECONNRESET', 'EOF'].includes((error as NodeJS.ErrnoException).code ?? '')) return;
  complain(`Cannot write the output: ${describeSystemError(error)}.`);
  process.exit(2);
}

/** Loading Node's streams takes a tenth of a short run, so they are left for a terminal and for a pipe that is full. */
const stream = once(() => process.stdout.on('error', failOutput));
let isStreaming = isTerminal;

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
  let rest = Buffer.from(text);
  try {
    while (!isStreaming && rest.length > 0) rest = rest.subarray(writeSync(1, rest));
  } catch (error) {
    isStreaming = (error as NodeJS.ErrnoException).code === 'EAGAIN';
    if (!isStreaming) failOutput(error);
  }
  if (isStreaming) stream().write(rest);
}

export function printJson(value: unknown): void {
  print(`${visible(JSON.stringify(value))}\n`);
}

/** A file's own text: exact for a pipe, harmless on a terminal. */
export function printVerbatim(text: string): void {
  print(isTerminal ? visible(text.replace(/\r\n?/g, '\n')) : text);
}

export function tell(message: string): void {
  console.error('%s', `${process.stderr.isTTY ? '\r\x1b[K' : ''}${inline(message)}`);
}

export function complain(message: string): void {
  tell(`robots-lens: ${message}`);
}

/** Shown only on a terminal, and only once the work has proved slow. An empty text clears it. */
export function showProgress(text: string): void {
  if (process.uptime() > 0.7 && process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${inline(text).slice(0, process.stderr.columns - 1)}`);
}
