import type { Model } from '../matching/model';
import { uniqueBy } from '../support/collections';
import { clip, count, lineLabel, list, quote } from '../support/wording';
import { replaceValue } from '../syntax/editing/edits';
import { removeRules } from '../syntax/editing/group-edits';
import { removalVerb } from '../syntax/editing/line-comments';
import type { Rule } from '../syntax/groups';
import { contentOf } from '../syntax/line';
import type { Approach } from './approach';

/** `/book` was meant as the folder `/book/`, and `/*.js` as the file type `/*.js$`. */
function narrowed({ line: { value } }: Rule): string | undefined {
  const pattern = value.endsWith('*') ? value.slice(0, -1) : value;
  if (/[?=&]|[/*$]$|^$/.test(pattern)) return undefined;
  return /\.\w+$/.test(pattern) ? `${pattern}$` : `${pattern}/`;
}

/** The rule at fault is changed wherever it stands, since its copies have the same fault. */
export function mendRules({ document }: Model, culprits: readonly Rule[]): Approach[] {
  const isCopy = ({ allow, line }: Rule): boolean =>
    culprits.some((culprit) => culprit.allow === allow && culprit.line.value === line.value);
  const rules = document.outline.groups.flatMap((group) => group.rules).filter(isCopy);
  const distinct = uniqueBy(culprits, ({ line }) => line.value);
  const copies = rules.length > distinct.length ? ` in ${count(rules.length, 'place')}` : '';
  const steps = distinct.map((rule) => `${clip(rule.line.value, 40)} to ${clip(narrowed(rule) ?? '', 41)}`);
  const narrow: Approach = {
    kind: 'narrow',
    action: `Narrow ${list(steps)}${copies}`,
    regions: [],
    apply: (draft) => draft.with(rules.map((rule) => replaceValue(rule.line, narrowed(rule) ?? rule.line.value))),
  };
  const lines = culprits.map(({ line }) => line);
  const remove: Approach = {
    kind: 'remove',
    action: `${removalVerb(document, lines)} ${list(lines.map((line) => `${quote(contentOf(line))} on ${lineLabel(line)}`))}`,
    regions: [],
    apply: (draft) => draft.with(removeRules(document, lines)),
  };
  return culprits.every(narrowed) ? [narrow, remove] : [remove];
}
