import type { Span, SpanEdit } from '../support/edits';
import { linesHole } from '../syntax/holes';

/**
 * A file in a repository is often not what is served. A source (a plain file, a template or code) gives one or more
 * renderings: texts that it may serve, each with a map back.
 */

/** A stretch of a rendering, and the part of the source that it comes from. */
export interface Piece extends Span {
  /**
   * `literal`: the source's own characters, one for one. `escape`: one escape sequence of a string, which can be
   * edited only as a whole. `computed`: known text that cannot be edited there. `hole`: `text` is a hole's mark.
   */
  kind: 'literal' | 'escape' | 'computed' | 'hole';
  text: string;
  /** For a hole that is only a part of what its expression gives: what to call it. */
  label?: string;
  /** How new text is written in this place, or undefined if it cannot be. Without it, text is written as it is. */
  encode?: (text: string) => string | undefined;
  /** For a hole, the name of the value that would fill it. */
  input?: string;
}

/** One combination of answers that leads to a rendering. */
export interface Way {
  /** By name, values that give these answers. */
  values: ReadonlyMap<string, string>;
  rulesOut: (name: string, value: string) => boolean;
}

/** How a rendering depends on what can be stated. */
interface RenderingInputs {
  /** The stated names that were read. */
  used: readonly string[];
  /** It is what the source gives if nothing is stated, and is kept so that edits are proven for other values too. */
  ignoresValues: boolean;
  /** The names that its conditions read, and that are not stated. */
  asked: () => string[];
  /** Those that production may take. */
  ways: () => Way[];
}

export interface Rendering {
  /** In the order in which they are served. */
  pieces: readonly Piece[];
  /** When it is served, in the source's own words, such as "not hugo.IsProduction". Empty if always. */
  conditions: readonly string[];
  /** False when a condition shows that it is served only in development, staging, a preview or a test. */
  mayBeProduction: boolean;
  /**
   * Possible but not meant, as when a list that a loop prints is empty. It counts for verdicts and for proofs of edits,
   * but its findings are not reported.
   */
  isUnlikely?: boolean;
  inputs?: RenderingInputs;
  /**
   * For text that a framework prints from a list of values: the edits of the source that replace the whole lines in
   * `span` of this rendering with `lines`, by adding, changing or removing literals. Undefined if none can.
   */
  replaceLines?: (span: Span, lines: readonly string[]) => SpanEdit[] | undefined;
  /** The text is printed from an object, so `replaceLines` leaves alone the lines of a span that stay the same. */
  isFromObject?: boolean;
  /** For code: the same edits of the source, with line breaks where a line would grow too long. */
  layOut?: (edits: SpanEdit[]) => SpanEdit[];
}

/** Null says that it is not set. */
export type StatedValue = string | number | boolean | null;

/** Values that the user has stated, by name. They settle what only the real site knows. */
export type StatedValues = Readonly<Record<string, StatedValue>>;

/** How code in a file of any name is tied to /robots.txt. The text may lie in one file, and its route in another. */
export interface Wiring {
  /** Set if the file routes /robots.txt itself: the names and the words in strings of the code that answers. */
  routeWords?: readonly string[];
  /** Set if the file has some of the text: the names of the functions and classes that send it. */
  senders?: readonly string[];
  /** Its route only hands out a file, or renders a template, that has a robots name. */
  sendsFile?: boolean;
}

export interface Source {
  kind: 'plain' | 'template' | 'code';
  text: string;
  /** Never empty. A source that cannot be read has one: a hole, and after it any pieces of the text that are known. */
  renderings: readonly Rendering[];
  /** A plain file's braces, as in /a/{{url}}, may be tags after all. A fix that is called safe must be safe then too. */
  ifBracesAreTags?: Rendering;
  /** The fields that its framework prints whatever the options say. */
  forcedFields?: readonly string[];
  /** Its framework takes one crawler a group, and so prints a new rule once for each. */
  repeatsRules?: boolean;
  /** Why it could not be read, to follow "because". */
  unreadable?: string;
  /** For code, what starts a comment that runs to the end of its line. */
  lineComment?: string;
  /** Missing where the file's name says that it is the robots.txt. */
  wiring?: Wiring;
  /** The comments of the source's own language. Each span is the text inside the delimiters. */
  comments: readonly Span[];
  /** The URIs of the other files that were looked for. A change to one can change the renderings. */
  dependencies: readonly string[];
  /** The same file with another text, and with the same dependencies, which are not read again. */
  withText(text: string): Source;
}

export function textOf({ pieces }: Pick<Rendering, 'pieces'>): string {
  let whole = '';
  for (const { text } of pieces) whole += text;
  return whole;
}

/** The one rendering of a source that cannot be read. Its finding is shown at `span`. */
export function unreadRendering(span: Span & Pick<Piece, 'input'>): Rendering {
  return { pieces: [{ kind: 'hole', text: linesHole, ...span }], conditions: [], mayBeProduction: true };
}

/** The rest of the line from `start`. */
export function restOfLine(text: string, start: number): Span {
  return { start, end: start + text.slice(start).search(/[\r\n]|$/) };
}
