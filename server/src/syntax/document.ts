import { firstWhere, groupBy } from '../support/collections';
import { Refusal } from '../support/refusal';
import { fields, type Field } from './fields';
import { Grouping } from './groups';
import { withHole } from './holes';
import { lengthWithin, maxInputBytes, maxReadBytes, parsedPartOf } from './limits';
import { isUsualRule, parseLine, parseLines, withSourceLine, type Line } from './line';
import { google, otherReading, type Reading } from './readings';

export interface Origin {
  /** Without its folder. */
  fileName?: string;
  /** From the root of its project, with forward slashes and the file's name. */
  path?: string;
  /** False for a rendering that is served only in development, staging, a preview or a test. */
  mayBeProduction?: boolean;
  /** What the source has in place of each hole, in the order of their marks. */
  holeSources?: readonly string[];
  /** Set for a rendering of a template or a generator: the number of the source's line that a line comes from. */
  sourceLineOf?: (line: Line) => number;
  /** Whether a comment in the source's own language stands beside or above the place that a line comes from. */
  hasSourceComment?: (line: Line) => boolean;
  /** The names of the fields that a framework prints whatever its options say. */
  forcedFields?: readonly string[];
  /** Another version of the robots.txt beside it, as for a second host. */
  isAlternative?: boolean;
  /** Fetched from a site. */
  isServed?: boolean;
  /** Set when the stored bytes are not UTF-8: the text that a crawler gets from them. */
  undecodable?: string;
}

/** The text as crawlers decode it. */
export function decode(bytes: Uint8Array): { text: string; undecodable?: string } {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  return isUtf8(bytes) && !isUtf16(text) ? { text } : { text, undecodable: text };
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Every other byte of UTF-16 is zero in the ASCII that field names are made of. */
export function isUtf16(text: string): boolean {
  return /^\uFFFD\uFFFD.?\0|^\0?(?:[^\0]\0){4}/s.test(text);
}

/** One version of a file, parsed. Parsing accepts any text up to the size limit and loses nothing. */
export class Document {
  /** The text that `lines` holds: all of it, unless it runs far past the size limit. */
  readonly parsedText: string;
  readonly lines: readonly Line[];
  /** The lines that crawlers read: all of them, or those before the size limit, the last one cut. */
  readonly readLines: readonly Line[];
  /** Of those, all but the short, plain and well-written Disallow lines, which are most of a large file. */
  readonly unusualLines: readonly Line[];
  readonly hasHoles: boolean;
  /** The lines whose holes may add, drop or repeat groups and rules. */
  readonly unknownLines: readonly Line[];
  /** The line ending for new lines. */
  readonly eol: string;
  private readonly groupings = new Map<Reading, Grouping>();
  private byField: Map<Field | undefined, Line[]> | undefined;

  constructor(
    readonly text: string,
    readonly origin: Origin = {},
  ) {
    if (text.length > maxInputBytes)
      throw new Refusal('This file is larger than 32 MiB, the most that Robots Lens reads.');
    const parsed = (this.parsedText = parsedPartOf(text));
    const plain = parseLines(parsed);
    const { sourceLineOf } = origin;
    this.lines = sourceLineOf ? plain.map((line) => withHole(withSourceLine(line, sourceLineOf(line)))) : plain;
    this.hasHoles = this.isRendered && this.lines.some(({ hole }) => hole);
    this.unknownLines = this.hasHoles ? this.lines.filter(shapesStructure) : [];
    this.eol = this.line(0).eol || '\n';
    const readLength = lengthWithin(text, maxReadBytes);
    this.readLines = readLength === text.length ? this.lines : cutLines(this.lines, readLength);
    this.unusualLines = this.readLines.filter((line) => !isUsualRule(line));
  }

  /** The text is what a template or a generator serves, not that of the file itself. */
  get isRendered(): boolean {
    return this.origin.sourceLineOf !== undefined;
  }

  get isOverLimit(): boolean {
    return this.readLines !== this.lines;
  }

  /** A number past the end gives the last line. */
  line(number: number): Line {
    return this.lines[Math.max(0, Math.min(number, this.lines.length - 1))] as Line;
  }

  /** The lines that crawlers read with this field; with `undefined`, those without a known one. */
  linesWith(field: Field | undefined): readonly Line[] {
    // Nearly every line of a large file is a Disallow, and few callers want those.
    if (field === fields.disallow) return this.readLines.filter((line) => line.field === field);
    this.byField ??= groupBy(
      this.unusualLines.filter((line) => line.field !== fields.disallow),
      (line) => line.field,
    );
    return this.byField.get(field) ?? [];
  }

  grouping(reading: Reading): Grouping {
    let grouping = this.groupings.get(reading);
    if (!grouping) {
      grouping = new Grouping(this.readLines, reading, this.groupings.get(otherReading(reading)));
      this.groupings.set(reading, grouping);
    }
    return grouping;
  }

  /** The groups as their author sees them. Google's reading forgives the most, so it comes closest. */
  get outline(): Grouping {
    return this.grouping(google);
  }

  /** Whether a hole stands between the two lines that may hold a User-agent line, and so part them. */
  hasUnknownLineBetween(one: Line, other: Line): boolean {
    const linesUpTo = (line: Line): number => firstWhere(this.unknownLines, ({ number }) => number > line.number);
    return linesUpTo(one) !== linesUpTo(other);
  }
}

function shapesStructure(line: Line): boolean {
  return line.hole === 'structure' || (line.hole === 'value' && line.field === fields.userAgent);
}

function cutLines(lines: readonly Line[], length: number): Line[] {
  const kept: Line[] = [];
  for (const line of lines) {
    if (length < line.text.length + line.eol.length) {
      kept.push(length < line.text.length && !line.hole ? parseLine(line.number, line.text.slice(0, length)) : line);
      break;
    }
    kept.push(line);
    length -= line.text.length + line.eol.length;
  }
  return kept;
}
