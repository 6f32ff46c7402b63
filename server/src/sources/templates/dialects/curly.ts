/** The languages that write {% statements %} and {{ values }}. */
import type { Dialect, Role, Tag } from '../dialect';

function block(kind: Tag['kind'], word: string): Tag {
  const tag = (name: string): RegExp => new RegExp(String.raw`\{%[-+~]?\s*${name}\s*[-+~]?%\}`);
  return {
    kind,
    opener: tag(String.raw`${word}(?:\s+(?:"[^"\n]{0,200}"|\w+))?`),
    closer: tag(String.raw`end${word}(?:\s+\w+)?`),
  };
}

const statement: Tag = { kind: 'statement', opener: /\{%[-+~]?/, closer: /[-+~]?%\}/ };
const output: Tag = { kind: 'output', opener: /\{\{[-~]?/, closer: /[-~]?\}\}/ };

const common: Record<string, Role> = {
  if: 'if',
  else: 'else',
  for: 'for',
  break: 'break',
  continue: 'continue',
  include: 'include',
  block: 'scope',
};

const trimming: Pick<Dialect, 'trimsBefore' | 'trimsAfter'> = {
  trimsBefore: [[/^\{[{%#]-/, 'all']],
  trimsAfter: [[/-[}%#]\}$/, 'all']],
};

export const liquid: Dialect = {
  code: 'liquid',
  tags: [
    block('raw', 'raw'),
    block('comment', 'comment'),
    block('comment', 'doc'),
    { kind: 'comment', opener: /\{%-?\s*#/, closer: /-?%\}/ },
    statement,
    output,
  ],
  ...trimming,
  statements: {
    ...common,
    unless: 'unless',
    elsif: 'elif',
    case: 'case',
    when: 'when',
    assign: 'assign',
    capture: 'capture',
    echo: 'print',
    render: 'include',
    include_relative: 'include',
    include_cached: 'include',
    section: 'include',
    layout: 'foreign',
  },
  hasStrictWords: true,
  name: /[A-Z_][\w-]*\??/i,
  constants: /^(?:true|false|nil|null)$/,
  // liquidjs has escapes, and Ruby's Liquid has none.
  quotes: { '"': { escapes: 'doubtful' }, "'": { escapes: 'doubtful' } },
  lineComment: /#/,
  falsy: [],
};

const comment: Tag = { kind: 'comment', opener: /\{#[-~]?/, closer: /[-~]?#\}/ };

/** What Jinja, Tera, Django, Nunjucks and Twig share. */
export const jinjaFamily: Dialect = {
  code: 'jinja',
  tags: [
    block('raw', 'raw'),
    block('raw', 'verbatim'),
    block('comment', 'comment'),
    comment,
    statement,
    { ...output, mayEscape: true },
  ],
  ...trimming,
  statements: {
    ...common,
    elif: 'elif',
    elseif: 'elif',
    empty: 'else',
    switch: 'case',
    case: 'when',
    default: 'else',
    set: 'assign',
    load: 'silent',
    import: 'silent',
    from: 'silent',
    do: 'silent',
    header: 'silent',
    expires: 'silent',
    autoescape: 'scope',
    with: 'scope',
    cache: 'scope',
    macro: 'definition',
    extends: 'foreign',
  },
  notInConditions: /^(?:[!=]|&&|\|\|)$/,
  name: /[A-Z_]\w*/i,
  quotes: { '"': { escapes: 'all' }, "'": { escapes: 'all' } },
  falsy: ['empty text', 'empty list', 'zero'],
};

/** One engine of the family, which knows only its own spelling of "else if". */
function without(word: string): Dialect {
  const statements = Object.entries(jinjaFamily.statements ?? {}).filter(([name]) => name !== word);
  return { ...jinjaFamily, statements: Object.fromEntries(statements), hasStrictWords: true };
}

/** Its {# comment #} must end on the line where it starts. */
export const django: Dialect = {
  ...without('elseif'),
  constants: /^(?:True|False|None)$/,
  tags: jinjaFamily.tags.map((tag) => (tag === comment ? { ...tag, opener: /\{#(?=[^\r\n]{0,2000}?#\})/ } : tag)),
};

export const djangoOrJinja: Dialect = {
  ...django,
  // Tornado writes these tags too, and ends each block with a plain `end`.
  hasStrictWords: false,
  tags: jinjaFamily.tags.map((tag) => (tag === comment ? { ...tag, mayBePrinted: true } : tag)),
};

/** Ansible turns trim_blocks on, and Flask does not. */
export const jinja: Dialect = {
  ...without('elseif'),
  constants: /^(?:[Tt]rue|[Ff]alse|[Nn]one)$/,
  notInConditions: /^(?:[!=](?:==)?|&&|\|\|)$/,
  trimsAfter: [
    [/-[}%#]\}$/, 'all'],
    [/(?<!\+)[%#]\}$/, 'optional break'],
  ],
};

export const nunjucks: Dialect = {
  ...jinjaFamily,
  hasStrictWords: true,
  constants: /^(?:true|false|none|null)$/,
  joinsEmptyCases: true,
  // Nunjucks overlooks the mark in {% set name -%}.
  tags: [{ ...statement, opener: /\{%-?(?=\s*set\s+\w+\s*-%\})/, neverTrimsAfter: true }, ...jinjaFamily.tags],
  falsy: ['empty text', 'zero'],
  notBindsTightly: true,
};

export const twig: Dialect = {
  ...without('elif'),
  trimsBefore: [
    [/^\{[{%#]-/, 'all'],
    [/^\{[{%#]~/, 'spaces'],
  ],
  trimsAfter: [
    [/-[}%#]\}$/, 'all'],
    [/~[}%#]\}$/, 'spaces'],
    [/^[%#]\}$/, 'break'],
  ],
  quotes: { '"': { escapes: 'all', interpolation: /#\{/ }, "'": { escapes: 'all' } },
  notBindsTightly: true,
  logicGivesBooleans: true,
};
