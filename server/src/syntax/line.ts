import { fieldNamed, fields, type Field } from './fields';

/** What a hole leaves unknown. `value`: the field is known but its value is not. `structure`: any lines may be here. */
type Hole = 'value' | 'structure';

/** One line, split but not judged. Joining every `text` and `eol` gives the file back. */
export interface Line {
  readonly number: number;
  /** The number that users know it by. In a template or a generator, that of the source line that it comes from. */
  readonly sourceLine: number;
  readonly text: string;
  readonly eol: string;
  /** The columns of the content: what is left without a comment and the spaces around it. */
  readonly start: number;
  readonly end: number;
  /** The column of `#`, or -1. */
  readonly comment: number;
  /** `space` is a line of exactly two words with no colon. With `none`, `name` is the whole content. */
  readonly separator: 'colon' | 'space' | 'none';
  readonly name: string;
  /** Ends at `end`. */
  readonly value: string;
  /** Set when the name is spelled correctly and a colon follows. */
  readonly field: Field | undefined;
  /** The value is a pattern that both readings spell as it is, with no character that could be a mistake. */
  readonly isPlain: boolean;
  readonly hole: Hole | undefined;
}

const byteOrderMark = '\uFEFF';

const plainValue = /^[/*][\w\-./?=*~@!&]*\$?$/;

function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 12);
}

function skipSpaces(text: string, from: number, limit: number): number {
  while (from < limit && isSpace(text.charCodeAt(from))) from++;
  return from;
}

function dropSpaces(text: string, limit: number, to: number): number {
  while (to > limit && isSpace(text.charCodeAt(to - 1))) to--;
  return to;
}

/** The first column after a byte-order mark that starts the file. */
export function originOf(line: Pick<Line, 'number' | 'text'>): number {
  return line.number === 0 && line.text.startsWith(byteOrderMark) ? 1 : 0;
}

export function parseLine(number: number, text: string, eol = ''): Line {
  const comment = text.indexOf('#');
  const limit = comment < 0 ? text.length : comment;
  const start = skipSpaces(text, number === 0 ? originOf({ number, text }) : 0, limit);
  const end = dropSpaces(text, start, limit);
  const colon = text.indexOf(':');

  let separator: Line['separator'] = 'none';
  let nameEnd = end;
  let valueStart = end;
  if (colon > start && colon < end) {
    separator = 'colon';
    nameEnd = dropSpaces(text, start, colon);
    valueStart = skipSpaces(text, colon + 1, end);
  } else if (start < end && colon !== start) {
    const [, firstWord, secondWord] = /^([^ \t]+)[ \t]+([^ \t]+)$/.exec(text.slice(start, end)) ?? [];
    if (firstWord && secondWord) {
      separator = 'space';
      nameEnd = start + firstWord.length;
      valueStart = end - secondWord.length;
    }
  }
  const name = text.slice(start, nameEnd);
  const value = text.slice(valueStart, end);
  const field = separator === 'colon' ? fieldNamed(name) : undefined;
  return {
    number,
    sourceLine: number,
    text,
    eol,
    start,
    end,
    comment,
    separator,
    name,
    value,
    field,
    isPlain: plainValue.test(value),
    hole: undefined,
  };
}

const usualStart = 'Disallow: ';
const usualRule = new RegExp(
  `${usualStart}${plainValue.source.slice(1, -1).replace(']*', ']{0,2000}')}(?![^\\r\\n])`,
  'y',
);

/** A Disallow as nearly every line of a large file is written. It stores only what differs, so spreading does not copy it. */
class UsualRule implements Line {
  constructor(
    readonly number: number,
    readonly value: string,
    readonly eol: string,
    readonly sourceLine = number,
  ) {}

  get text(): string {
    return usualStart + this.value;
  }
  get start(): number {
    return 0;
  }
  get end(): number {
    return usualStart.length + this.value.length;
  }
  get comment(): number {
    return -1;
  }
  get separator(): 'colon' {
    return 'colon';
  }
  get name(): string {
    return fields.disallow.name;
  }
  get field(): Field {
    return fields.disallow;
  }
  get isPlain(): boolean {
    return true;
  }
  get hole(): undefined {
    return undefined;
  }
}

export const isUsualRule = (line: Line): boolean => line instanceof UsualRule;

export function withSourceLine(line: Line, sourceLine: number): Line {
  return isUsualRule(line) ? new UsualRule(line.number, line.value, line.eol, sourceLine) : { ...line, sourceLine };
}

export function parseLines(text: string): Line[] {
  const lines: Line[] = [];
  let from = 0;
  let nextFeed = text.indexOf('\n');
  let nextReturn = text.indexOf('\r');
  while (nextFeed >= 0 || nextReturn >= 0) {
    const atReturn = nextReturn >= 0 && (nextFeed < 0 || nextReturn < nextFeed);
    const eol = !atReturn ? '\n' : nextFeed === nextReturn + 1 ? '\r\n' : '\r';
    const to = atReturn ? nextReturn : nextFeed;
    usualRule.lastIndex = from;
    lines.push(
      usualRule.test(text)
        ? new UsualRule(lines.length, text.slice(from + usualStart.length, to), eol)
        : parseLine(lines.length, text.slice(from, to), eol),
    );
    from = to + eol.length;
    if (nextFeed >= 0 && nextFeed < from) nextFeed = text.indexOf('\n', from);
    if (atReturn) nextReturn = text.indexOf('\r', from);
  }
  lines.push(parseLine(lines.length, text.slice(from)));
  return lines;
}

export function hasContent(line: Line): boolean {
  return line.start < line.end;
}

export function isBlank(line: Line): boolean {
  return !hasContent(line) && line.comment < 0 && !line.hole;
}

export function isComment(line: Line): boolean {
  return !hasContent(line) && line.comment >= 0 && !line.hole;
}

/** Then nothing may be said about the line's content. A hole in its comment does not count. */
export function hasHole(line: Line): boolean {
  return line.hole !== undefined;
}

export function contentOf(line: Line): string {
  return line.text.slice(line.start, line.end);
}

export function commentOf(line: Line): string {
  return line.comment < 0 ? '' : line.text.slice(line.comment);
}

export function valueStartOf(line: Line): number {
  return line.end - line.value.length;
}
