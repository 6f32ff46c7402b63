/** The ways in which template languages differ. dialects/ describes each language in these terms. */

export interface Tag {
  /** `code` is a stretch of a program, whose blocks may end in later tags. `variable` is a hole with no code. */
  kind: 'output' | 'statement' | 'code' | 'comment' | 'raw' | 'variable';
  /** Without capturing groups. The first tag in the list that matches is taken. */
  opener: RegExp;
  /** `call` ends after a word and its brackets, if it has any. None if the opener is the whole tag. */
  closer?: RegExp | 'call';
  mayEscape?: boolean;
  neverTrimsAfter?: boolean;
  /** Django would print this comment, and the file may be Django's. */
  mayBePrinted?: boolean;
  /** The statement that the opener stands for. */
  word?: string;
}

/** `indent` is spaces with no text before them on their line. `optional break` depends on a setting of the engine. */
export type Trim = 'all' | 'spaces' | 'indent' | 'break' | 'spaces and break' | 'optional break';

export interface Quote {
  /** `quote`: only the quote and the backslash can be escaped. `doubtful`: the language's engines differ. */
  escapes: 'none' | 'quote' | 'all' | 'doubtful';
  /** A line break in it is a syntax error. */
  isOneLine?: boolean;
  /** Matches the start of a value inside the string: up to its opening brace, or else all of it. */
  interpolation?: RegExp;
}

/** `scope` prints its body as it is. `definition` prints nothing now. `foreign` hands the output to another file. */
export type Role =
  | 'if'
  | 'unless'
  | 'with'
  | 'elif'
  | 'else'
  | 'case'
  | 'switch'
  | 'when'
  | 'for'
  | 'assign'
  | 'capture'
  | 'print'
  | 'silent'
  | 'include'
  | 'scope'
  | 'definition'
  | 'foreign'
  | 'break'
  | 'continue'
  | 'stop';

export interface Dialect {
  /** The grammar of the code in its tags. */
  code: 'liquid' | 'jinja' | 'go' | 'ruby' | 'javascript' | 'php';
  tags: readonly Tag[];
  /** What a tag's opener takes from the text before it, and its closer from the text after it. */
  trimsBefore?: readonly (readonly [RegExp, Trim])[];
  trimsAfter?: readonly (readonly [RegExp, Trim])[];
  /** The first words of statements. A block ends at `end`, or at `end` joined to its word. */
  statements?: Readonly<Record<string, Role>>;
  /** Text that means something to the engine although it opens none of `tags`. An edit never writes it. */
  specialInText?: RegExp;
  /** The symbols of other languages that the engine refuses in a condition, outside brackets. */
  notInConditions?: RegExp;
  /** A block ends only at `end` joined to its word, and `else if` is not a way to chain. */
  hasStrictWords?: boolean;
  /** A literal that is not read, such as a regular expression. Quotes and brackets in it mean nothing. */
  opaqueLiteral?: RegExp;
  /** Its spellings of true, false and null. Any other is an ordinary name. Without it, all count. */
  constants?: RegExp;
  /** A `case` with nothing in it goes on to the next. */
  joinsEmptyCases?: boolean;
  name: RegExp;
  quotes: Readonly<Record<string, Quote>>;
  lineComment?: RegExp;
  hasBlockComments?: boolean;
  /** The values that count as false, besides false and null. */
  falsy: readonly ('empty text' | 'empty list' | 'zero')[];
  /** `not a == b` is `(not a) == b`. */
  notBindsTightly?: boolean;
  /** `a or b` is true or false, and not one of the two. */
  logicGivesBooleans?: boolean;
  /** Inside a loop, a name may be a member of the item. */
  namesFollowItem?: boolean;
}
