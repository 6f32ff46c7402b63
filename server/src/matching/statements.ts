import { groupBy, memoized, oncePer, uniqueBy } from '../support/collections';
import type { Document } from '../syntax/document';
import { fields, isRuleField, type Field } from '../syntax/fields';
import type { Grouping } from '../syntax/groups';
import { valueAsWritten } from '../syntax/hole-sources';
import { hasHole, type Line } from '../syntax/line';
import { preferenceFields, readPreferences } from '../syntax/preferences';
import { google } from '../syntax/readings';
import type { RuleSet } from './rule-set';

/** One thing that a file tells crawlers besides its rules: a Crawl-delay, a preference, a Sitemap and the like. */
export interface FieldStatement {
  field: Field;
  /** Spelled so that two ways of saying the same are equal. */
  value: string;
  line: Line;
}

/** What one field said and no longer says, and what it newly says. One of the two may be empty. */
export interface FieldChange {
  field: Field;
  before: FieldStatement[];
  after: FieldStatement[];
}

/** Crawlers take one of these values, the first or the last, so their order counts. */
const singleValued: readonly Field[] = [fields.crawlDelay, fields.host];

function valuesOn(document: Document, line: Line, field: Field): string[] {
  if (hasHole(line)) return [valueAsWritten(document, line)];
  if (!line.field) return [`${line.value} (misspelled, so only Google reads it)`];
  if (field === fields.crawlDelay && /^\d{1,9}\.0+$/.test(line.value)) return [String(Number(line.value))];
  if (!preferenceFields.includes(field)) return [line.value];
  const { path, pairs } = readPreferences(field, line.value);
  return pairs.length > 0 ? pairs.map(({ key, value }) => `${path} ${key}=${value}`.trimStart()) : [line.value];
}

const statementsIn = oncePer((document: Document): FieldStatement[] =>
  document.unusualLines.flatMap((line) => {
    const field = line.field ?? (google.fieldOf(line) === fields.sitemap ? fields.sitemap : undefined);
    if (!field || !line.value || field === fields.userAgent || isRuleField(field)) return [];
    return valuesOn(document, line, field).map((value) => ({ field, value, line }));
  }),
);

const statementsByGroup = oncePer((document: Document) =>
  memoized((grouping: Grouping) =>
    groupBy(
      statementsIn(document).filter(({ field }) => field.scope === 'group'),
      ({ line }) => grouping.groupAt(line.number),
    ),
  ),
);

/** Those of the groups that the set is made of, in file order. */
export function statementsFor(document: Document, { reading, groups }: RuleSet): FieldStatement[] {
  const byGroup = statementsByGroup(document)(document.grouping(reading));
  return byGroup.size > 0 ? groups.flatMap((group) => byGroup.get(group) ?? []) : [];
}

/** Those that belong to no group, with any group field that stands above the first group. */
export function fileStatements(document: Document): FieldStatement[] {
  const firstGroup = document.outline.groups[0]?.start ?? Infinity;
  return statementsIn(document).filter(({ field, line }) => field.scope === 'file' || line.number < firstGroup);
}

function changeIn(field: Field, before: FieldStatement[], after: FieldStatement[]): FieldChange {
  if (singleValued.includes(field)) {
    const [old = [], now = []] = [before, after].map((all) =>
      all.filter(({ value }, at) => value !== all[at - 1]?.value),
    );
    const isSame = old.length === now.length && old.every(({ value }, at) => value === now[at]?.value);
    return isSame ? { field, before: [], after: [] } : { field, before: old, after: now };
  }
  const onlyIn = (own: FieldStatement[], other: FieldStatement[]): FieldStatement[] => {
    const common = new Set(other.map(({ value }) => value));
    return uniqueBy(own, ({ value }) => value).filter(({ value }) => !common.has(value));
  };
  return { field, before: onlyIn(before, after), after: onlyIn(after, before) };
}

export function fieldChanges(before: readonly FieldStatement[], after: readonly FieldStatement[]): FieldChange[] {
  if (before.length + after.length === 0) return [];
  const old = groupBy(before, ({ field }) => field);
  const now = groupBy(after, ({ field }) => field);
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((field) => changeIn(field, old.get(field) ?? [], now.get(field) ?? []))
    .filter((change) => change.before.length + change.after.length > 0);
}

/** Whether a hole could make the old and the new values equal after all. */
export function isDoubtful({ before, after }: FieldChange): boolean {
  return before.length > 0 && after.length > 0 && before.concat(after).some(({ line }) => hasHole(line));
}
