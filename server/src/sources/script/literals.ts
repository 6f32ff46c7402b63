import type { Span } from '../../support/edits';
import type { Piece } from '../source';

/** String literals, cut into their own characters and their escapes. */

type Encoder = NonNullable<Piece['encode']>;

const escapeOrBreak =
  /\\(?:u\{[\da-fA-F]+\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|[0-3][0-7]{0,2}|[4-7][0-7]?|\r\n|[^])|\r\n?/g;
const letters: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v' };

function decode(escape: string): string {
  // A template's line breaks are all read as "\n".
  if (escape.startsWith('\r')) return '\n';
  const body = escape.slice(1);
  if (/^[ux]./.test(body)) return String.fromCodePoint(parseInt(body.slice(1).replace('{', ''), 16));
  if (/^[0-7]/.test(body)) return String.fromCharCode(parseInt(body, 8));
  return /^[\r\n\u2028\u2029]/.test(body) ? '' : (letters[body] ?? body);
}

/** How `text` is written between the given quotes. */
export function encodeIn(quote: string, text: string, lineBreak = '\\n'): string {
  const special = quote === '`' ? /[\\`\r\n]|\$(?=\{)/g : quote === '"' ? /[\\"\r\n]/g : /[\\'\r\n]/g;
  return text.replace(special, (found) => (found === '\n' ? lineBreak : found === '\r' ? '\\r' : `\\${found}`));
}

/** A line break or a comment would work in a literal that holds one path or one line, but nobody would write it there. */
export function encoderFor(literal: string): Encoder {
  const quote = literal.charAt(0);
  const lineBreak = (quote === '`' ? /\r?\n/.exec(literal) : undefined)?.[0] ?? /\\n/.exec(literal)?.[0];
  return (text) => (lineBreak || !/[\r\n#]/.test(text) ? encodeIn(quote, text, lineBreak) : undefined);
}

/** `inside` is what stands between the quotes, or between two expressions of a template. */
export function piecesOfLiteral(source: string, inside: Span, encode: Encoder): Piece[] {
  const raw = source.slice(inside.start, inside.end);
  if (!/[\\\r]/.test(raw)) return [{ kind: 'literal', text: raw, encode, start: inside.start, end: inside.end }];
  const pieces: Piece[] = [];
  let done = 0;
  const add = (kind: Piece['kind'], end: number, text: string): void => {
    pieces.push({ kind, text, encode, start: inside.start + done, end: inside.start + end });
    done = end;
  };
  for (const { 0: escape, index } of raw.matchAll(escapeOrBreak)) {
    if (index > done) add('literal', index, raw.slice(done, index));
    add('escape', index + escape.length, decode(escape));
  }
  if (done < raw.length) add('literal', raw.length, raw.slice(done));
  return pieces;
}
