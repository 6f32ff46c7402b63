/** The languages that put a program between stretches of text. */
import type { Dialect, Role, Tag } from '../dialect';

/** A slash where a value must come starts a regular expression. */
const pattern = String.raw`(?<=[(,=~:[!&|?] ?)/(?![*/])(?:\\.|[^\\/\r\n]){1,200}/[a-z]*`;

export const erb: Dialect = {
  code: 'ruby',
  tags: [
    { kind: 'variable', opener: /<%%/ },
    { kind: 'comment', opener: /<%-?#/, closer: /-?%>/ },
    { kind: 'output', opener: /<%==?/, closer: /-?%>/, mayEscape: true },
    { kind: 'code', opener: /<%-?/, closer: /-?%>/ },
  ],
  trimsBefore: [[/^<%-/, 'indent']],
  trimsAfter: [[/-%>$/, 'break']],
  opaqueLiteral: new RegExp(
    String.raw`${pattern}|%[qQr](?:\([^()]*\)|\{[^{}]*\})|<<[~-]'?([A-Z_]+)\b[^]*?\n[ \t]*\1\b`,
  ),
  constants: /^(?:true|false|nil)$/,
  name: /(?:@@?|\$)?[A-Z_]\w*(?:[?!](?!=))?/i,
  quotes: { '"': { escapes: 'all', interpolation: /#\{/ }, "'": { escapes: 'quote' } },
  lineComment: /#/,
  falsy: [],
};

/** Only its tags are described here. Its code is read as any other JavaScript is. */
export const ejs: Dialect = {
  code: 'javascript',
  tags: [
    { kind: 'variable', opener: /<%%/ },
    { kind: 'comment', opener: /<%#/, closer: /[-_]?%>/ },
    { kind: 'output', opener: /<%=/, closer: /[-_]?%>/, mayEscape: true },
    { kind: 'output', opener: /<%-/, closer: /[-_]?%>/ },
    { kind: 'code', opener: /<%_?/, closer: /[-_]?%>/ },
  ],
  trimsBefore: [[/^<%_/, 'spaces']],
  trimsAfter: [
    [/-%>$/, 'break'],
    [/_%>$/, 'spaces and break'],
  ],
  name: /[A-Z_$][\w$]*/i,
  quotes: {},
  falsy: [],
};

/** The last tag of a PHP file is often left open. */
const phpTags: Tag[] = [
  { kind: 'output', opener: /<\?=/, closer: /\?>|$/ },
  { kind: 'code', opener: /<\?(?:php\b|PHP\b|(?=\s))/, closer: /\?>|$/ },
];

export const php: Dialect = {
  code: 'php',
  tags: phpTags,
  trimsAfter: [[/\?>$/, 'break']],
  constants: /^(?:true|false|null)$/i,
  name: /[$\\]?[A-Z_][\w\\]*/i,
  quotes: {
    '"': { escapes: 'all', interpolation: /\{(?=\$)|\$\{|\$[A-Z_]\w*(?:->[A-Z_]\w*|\[[\w$]*\])?/i },
    "'": { escapes: 'quote' },
  },
  lineComment: /\/\/|#(?!\[)/,
  hasBlockComments: true,
  falsy: ['empty text', 'empty list', 'zero'],
  logicGivesBooleans: true,
};

const directives: Record<string, Role> = {
  if: 'if',
  isset: 'if',
  env: 'if',
  production: 'if',
  auth: 'if',
  guest: 'if',
  unless: 'unless',
  elseif: 'elif',
  else: 'else',
  empty: 'else',
  switch: 'switch',
  case: 'when',
  default: 'else',
  foreach: 'for',
  forelse: 'for',
  for: 'for',
  while: 'for',
  break: 'break',
  continue: 'continue',
  php: 'assign',
  use: 'silent',
  inject: 'silent',
  include: 'include',
  includeIf: 'include',
  includeWhen: 'include',
  includeUnless: 'include',
  includeFirst: 'include',
  each: 'include',
  yield: 'include',
  extends: 'foreign',
};

export const blade: Dialect = {
  ...php,
  tags: [
    ...phpTags,
    { kind: 'comment', opener: /\{\{--/, closer: /--\}\}/ },
    { kind: 'raw', opener: /\B@verbatim\b/, closer: /@endverbatim/ },
    { kind: 'code', opener: /\B@php\b(?![ \t]*\()/, closer: /@endphp/ },
    { kind: 'variable', opener: /\B@@\w+|@\{\{/ },
    { kind: 'output', opener: /\{!!/, closer: /!!\}/ },
    { kind: 'output', opener: /\{\{/, closer: /\}\}/, mayEscape: true },
    {
      kind: 'statement',
      opener: new RegExp(String.raw`\B@(?=(?:${Object.keys(directives).join('|')}|end[a-z]+)\b)`),
      closer: 'call',
    },
  ],
  // A directive is compiled to a PHP tag. Its closer is empty.
  trimsAfter: [[/^(?:\?>|@endphp|)$/, 'break']],
  statements: directives,
  // Laravel and its packages have many more directives.
  specialInText: /\B@\w/,
};
