import type { Piece } from '../../source';
import type { Dialect, Quote } from '../dialect';
import { syntaxError } from '../limits';
import { anchored, search } from './patterns';
import { readString, type StringPart } from './strings';

/** PHP's `<<<WORD`. The indentation of its closing word is taken off every line, and each line must have it. */

const lineStart = /(\r\n?|\n)([ \t]*)/g;

function encoderFor(quote: Quote, indent: string, isOnEmptyLine = false): Piece['encode'] {
  return (text) => {
    if (quote.interpolation?.test(text)) return undefined;
    const escaped = quote.escapes === 'none' ? text : text.replaceAll('\\', '\\\\');
    // What follows the last break is the rest of the line that the text is put into.
    return isOnEmptyLine ? escaped.replace(/^(?=.)/gm, indent) : escaped.replace(/\n(?![\r\n])/g, `\n${indent}`);
  };
}

/** Each break becomes one escape with the indentation after it, so that no edit can part them. */
function withoutIndent(source: string, piece: Piece, quote: Quote, indent: string): Piece[] {
  const encode = encoderFor(quote, indent);
  const pieces: Piece[] = [];
  let { start } = piece;
  const addLiteral = (end: number): unknown =>
    end > start && pieces.push({ kind: 'literal', start, end, text: source.slice(start, end), encode });
  for (const { 1: text = '', 2: spaces = '', index } of indent ? piece.text.matchAll(lineStart) : []) {
    const at = piece.start + index;
    addLiteral(at);
    start = at + text.length + Math.min(indent.length, spaces.length);
    pieces.push({ kind: 'escape', start: at, end: start, text, encode });
    if (spaces.length < indent.length)
      pieces.push({ kind: 'literal', start, end: start, text: '', encode: encoderFor(quote, indent, true) });
  }
  addLiteral(piece.end);
  return pieces;
}

export function heredocAt(
  text: string,
  dialect: Dialect,
  at: number,
): { parts: StringPart[]; end: number } | undefined {
  if (!text.startsWith('<<<', at)) return undefined;
  const opener = anchored(/<<<[ \t]*["']?\w+["']?(?:\r\n?|\n)/, text, at);
  const quote = opener?.includes("'") ? { escapes: 'none' as const } : dialect.quotes['"'];
  if (!opener || !quote) throw syntaxError(text, at, 'the "<<<"', 'needs one word and then the end of the line');
  const from = at + opener.length;
  const closer = search(new RegExp(String.raw`(?:\r\n?|\n)([ \t]*)${/\w+/.exec(opener)?.[0]}\b`), text, from - 1);
  if (!closer) throw syntaxError(text, at, 'the string', 'is never closed');
  const indent = closer[1] ?? '';
  for (const { 0: line, index } of text.slice(from, closer.index).matchAll(/[^\r\n]+/g))
    if (!line.startsWith(indent) && !indent.startsWith(line))
      throw syntaxError(text, from + index, 'the text', 'lacks the indentation of the word that closes it');

  const first = from + Math.min(indent.length, anchored(/[ \t]*/, text, from)?.length ?? 0);
  const { parts } = readString(text, first, { mark: '\0', quote, limit: closer.index }, dialect);
  const encode = encoderFor(quote, indent);
  return {
    parts: parts.flatMap((part): StringPart[] => {
      if (!('kind' in part)) return [part];
      return part.kind === 'literal' ? withoutIndent(text, part, quote, indent) : [{ ...part, encode }];
    }),
    end: closer.index + closer[0].length,
  };
}
