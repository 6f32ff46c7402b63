import { matchesEverything } from '../../matching/glob';
import type { Range } from '../../protocol/text';
import { oncePer } from '../../support/collections';
import { clip, list } from '../../support/wording';
import type { Document } from '../../syntax/document';
import { contentRange, rangeOn, replace, replaceValue } from '../../syntax/editing/edits';
import { fields, isRuleField, type Field } from '../../syntax/fields';
import { hasHole, valueStartOf, type Line } from '../../syntax/line';
import type { Fix } from '../check';

/** The lines with this field whose value has no hole. */
export function literalLines(document: Document, ...wanted: Field[]): Line[] {
  return ([] as Line[]).concat(...wanted.map((field) => document.linesWith(field))).filter((line) => !hasHole(line));
}

/** The few rules that any check of spelling could object to, found once for all of them. */
export const unusualRules = oncePer((document: Document): Line[] =>
  (document.text.includes('.*') ? document.readLines : document.unusualLines).filter(
    (line) =>
      isRuleField(line.field) &&
      (!line.isPlain || line.comment === line.end || line.value.includes('.*')) &&
      !hasHole(line),
  ),
);

/** What rules with these patterns do, to finish a sentence. */
export function effectOfRule(field: Field | undefined, patterns: readonly string[]): string {
  const verb = field === fields.allow ? 'allows' : 'blocks';
  if (patterns.every((pattern) => pattern === '')) return 'blocks nothing';
  return `${verb} ${patterns.some(matchesEverything) ? 'the whole site' : list(patterns.map((pattern) => clip(pattern, 50)))}`;
}

/** A fix that gives a rule another pattern, or turns it into several rules. */
export function rewriteRule(
  document: Document,
  line: Line,
  action: string,
  patterns: readonly string[],
  isPreferred = false,
): Fix {
  const [only] = patterns;
  const indent = line.text.slice(0, line.start).replace(/[^ \t]/g, '');
  const rules = patterns.map((pattern) => `${line.name}: ${pattern}`).join(document.eol + indent);
  const edit =
    only !== undefined && patterns.length === 1 ? replaceValue(line, only) : replace(contentRange(line), rules);
  return { title: `${action}: then it ${effectOfRule(line.field, patterns)}`, edits: [edit], isPreferred };
}

export function rangeInValue(line: Line, match: RegExpExecArray): Range {
  const start = valueStartOf(line) + match.index;
  return rangeOn(line, start, start + match[0].length);
}
