import type { Dialect, Tag } from '../dialect';

/** Go's templates, as Hugo, Helm and gomplate use them. */
export const hugo: Dialect = {
  code: 'go',
  tags: [
    { kind: 'comment', opener: /\{\{(?:-\s)?\/\*/, closer: /\*\/(?:\s-)?\}\}/ },
    { kind: 'statement', opener: /\{\{(?:-(?=\s))?/, closer: /(?:(?<=\s)-)?\}\}/ },
  ],
  trimsBefore: [[/^\{\{-/, 'all']],
  trimsAfter: [[/-\}\}$/, 'all']],
  statements: {
    if: 'if',
    with: 'with',
    else: 'else',
    range: 'for',
    break: 'break',
    continue: 'continue',
    warnf: 'silent',
    errorf: 'silent',
    template: 'include',
    partial: 'include',
    partialCached: 'include',
    include: 'include',
    block: 'scope',
    define: 'foreign',
  },
  notInConditions: /^(?:[=!<>]=+|[!<>?']|&&|\|\|)$/,
  name: /[A-Z_$.][\w.]*/i,
  quotes: { '"': { escapes: 'all', isOneLine: true }, '`': { escapes: 'none' } },
  falsy: ['empty text', 'empty list', 'zero'],
};

const mustacheCloser = /~?\}\}\}?/;

export const handlebars: Dialect = {
  code: 'jinja',
  tags: [
    { kind: 'variable', opener: /(?<!\\)\\\{\{/ },
    { kind: 'comment', opener: /\{\{~?!--/, closer: /--~?\}\}/ },
    { kind: 'comment', opener: /\{\{~?!/, closer: /~?\}\}/ },
    { kind: 'statement', opener: /\{\{~?(?:#\s*(?=(?:if|unless|each)\b)|\s*(?=else\b))/, closer: mustacheCloser },
    { kind: 'statement', opener: /\{\{~?#/, closer: mustacheCloser, word: 'each' },
    { kind: 'statement', opener: /\{\{~?\^(?=\s*~?\}\})/, closer: mustacheCloser, word: 'else' },
    { kind: 'statement', opener: /\{\{~?\^/, closer: mustacheCloser, word: 'unless' },
    { kind: 'statement', opener: /\{\{~?\//, closer: mustacheCloser, word: 'end' },
    { kind: 'statement', opener: /\{\{~?>/, closer: mustacheCloser, word: 'include' },
    { kind: 'output', opener: /\{\{~?\{?/, closer: mustacheCloser, mayEscape: true },
  ],
  trimsBefore: [[/^\{\{~/, 'all']],
  trimsAfter: [[/~\}+$/, 'all']],
  statements: { if: 'if', unless: 'unless', else: 'else', each: 'for', include: 'include' },
  notInConditions: /^(?:[=!<>]=+|[!<>]|&&|\|\|)$/,
  opaqueLiteral: /(?<=\bas )\|[\w -]*\|/,
  name: /@?[A-Z_][\w-]*/i,
  quotes: { '"': { escapes: 'quote' }, "'": { escapes: 'quote' } },
  falsy: ['empty text', 'empty list', 'zero'],
  namesFollowItem: true,
};

/** A build step may fill these in after any engine has run. */
export const variable: Tag = { kind: 'variable', opener: /[$%]\{[\w.][^{}\r\n]{0,200}\}/ };

/** What envsubst, autoconf and sed scripts fill in. */
export const substitution: Dialect = {
  code: 'jinja',
  tags: [{ kind: 'variable', opener: /\$[A-Z_][A-Z\d_]+|@[A-Z][A-Z\d_]{1,60}@/ }],
  name: /[A-Z_]\w*/i,
  quotes: { '"': { escapes: 'quote' } },
  falsy: ['empty text', 'zero'],
};

const endOfLine = /\r\n?|\n|$/;

export const includeLine: Tag = {
  kind: 'statement',
  opener: /(?<![^\r\n])#(?=include[ \t]+[^\s./"<]*[./"<]\S*[ \t]*(?:[\r\n]|$))/,
  closer: /(?=[\r\n])|$/,
};

export const preprocessor: Dialect = {
  ...substitution,
  tags: [
    ...substitution.tags,
    includeLine,
    { kind: 'statement', opener: /(?<![^\r\n])#(?=endif\b)/, closer: endOfLine, word: 'end' },
    { kind: 'statement', opener: /(?<![^\r\n])#(?=(?:if(?:n?def|bool)?|elif|else)\b)/, closer: endOfLine },
  ],
  statements: { if: 'if', ifdef: 'if', ifbool: 'if', ifndef: 'unless', elif: 'elif', else: 'else', include: 'include' },
};
