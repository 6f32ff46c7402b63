import { allChecks } from '../../../checks/all';
import { purposeNames } from '../../../crawlers/purposes';
import type { Position } from '../../../protocol/text';
import type { Markup } from '../../../support/markup';
import { expectationPrefix } from '../../../syntax/comments';
import { allFields, fields, isRuleField } from '../../../syntax/fields';
import { hasHole, type Line } from '../../../syntax/line';
import { preferenceKeys } from '../../../syntax/preferences';
import type { RobotsFile } from '../../robots-file';
import { fieldCard } from '../hover';
import { agentCompletions } from './agents';
import { startingWith, type Completion, type Completions } from './item';
import { pathCompletions, ruleCompletions, sitemapCompletions, typedFirst } from './paths';
import { wholeFiles } from './whole-files';

/** The items, the text before the cursor that they replace, and what they replace after it if not the rest of a word. */
type Offer = [typed: string, items: Completion[], rest?: RegExp];

const restOfWord = /^[^\s,#]*/;
const restOfPath = /^[^\s#]*/;
/** For an item that brings its own space. */
const restWithSpace = /^[\w.*:-]* ?/;

const lastWord = (text: string): string => text.split(/[\s,]/).at(-1) ?? '';
const words = (labels: readonly string[], continues: boolean): Completion[] =>
  labels.map((label) => ({ label, kind: 'value', text: continues ? `${label} ` : label, continues }));

const purposes = purposeNames.map((label): Completion => ({
  label,
  kind: 'value',
  detail: 'All crawlers of this purpose',
}));

function inExpectation(file: RobotsFile, line: Line, text: string, markup: Markup): Offer {
  const typed = lastWord(text);
  const done = text.slice(0, text.length - typed.length).trim();
  if (done === '') {
    return [
      typed,
      [...agentCompletions(file.model.catalogue, typed, new Set(), markup), ...startingWith(typed, purposes)].map(
        (item) => ({
          ...item,
          text: `${item.label} `,
          continues: true,
        }),
      ),
      restWithSpace,
    ];
  }
  if (/\s(allowed|blocked)$/i.test(done))
    return [typed, typedFirst(typed, pathCompletions(file, line, typed, false)), restOfPath];
  return [
    typed,
    /\s(allowed|blocked)\s/i.test(done) ? [] : startingWith(typed, words(['allowed', 'blocked'], true)),
    restWithSpace,
  ];
}

function inComment(file: RobotsFile, line: Line, comment: string, markup: Markup): Offer {
  if (expectationPrefix.test(comment)) return inExpectation(file, line, comment.replace(expectationPrefix, ''), markup);
  if (/robots-lens\s*:\s*ignore(-file)?\s/i.test(comment)) {
    const typed = lastWord(comment);
    return [
      typed,
      startingWith(
        typed,
        words(
          allChecks.map(({ code }) => code),
          false,
        ),
      ),
    ];
  }
  const typed = comment.replace(/^#\s*/, '');
  // Prose should not open a list at its first letter.
  return [
    typed,
    typed.length === 1
      ? []
      : startingWith(typed, words(['expect:', 'robots-lens: ignore', 'robots-lens: ignore-file'], true)),
    restWithSpace,
  ];
}

function inName({ model }: RobotsFile, line: Line, typed: string, markup: Markup): Offer {
  const hasColon = line.separator === 'colon';
  const names = allFields
    .filter(({ rare, instead }) => !rare && !instead)
    .map((field): Completion => ({
      label: field.name,
      kind: 'field',
      text: hasColon ? field.name : `${field.name}: `,
      documentation: fieldCard(field, markup),
      continues: !hasColon,
    }));
  return [
    typed,
    startingWith(typed, model.document.outline.groups.length === 0 && !hasColon ? [...names, ...wholeFiles] : names),
    hasColon ? /^[^\s:]*/ : /^[\w-]* ?/,
  ];
}

function inValue(file: RobotsFile, line: Line, typed: string, markup: Markup): Offer {
  if (isRuleField(line.field)) return [typed, ruleCompletions(file, line, typed), restOfPath];
  if (line.field === fields.sitemap) return [typed, sitemapCompletions(file, line, typed), restOfPath];
  if (line.field === fields.userAgent) {
    const others = file.model.document.outline
      .groupAt(line.number)
      ?.agents.filter((agent) => agent.line.number !== line.number);
    return [
      typed,
      agentCompletions(
        file.model.catalogue,
        typed,
        new Set(others?.map((agent) => file.model.catalogue.crawlerOn(agent).token)),
        markup,
      ),
    ];
  }
  const pair = lastWord(typed);
  const earlier = typed.slice(0, typed.length - pair.length);
  const unused = preferenceKeys(line.field).filter(({ key }) => !earlier.includes(`${key}=`));
  const pairs = unused.flatMap(({ key, values, meaning }) =>
    values.map((value): Completion => ({ label: `${key}=${value}`, kind: 'value', detail: meaning })),
  );
  return [pair, startingWith(pair, pairs)];
}

/** `isAsked` is false when a typed character opened the list, which should not happen in prose or on a new line. */
export function completionsAt(
  file: RobotsFile,
  { line: lineNumber, character }: Position,
  markup: Markup,
  isAsked = true,
): Completions {
  const line = file.model.document.line(lineNumber);
  const before = line.text.slice(0, character);
  const colon = before.indexOf(':');
  let offer: Offer = ['', []];
  if (hasHole(line)) return { start: before.length, end: before.length, items: [] };

  if (line.comment >= 0 && line.comment < before.length) {
    const comment = before.slice(line.comment);
    if (isAsked || comment.includes(':')) offer = inComment(file, line, comment, markup);
  } else if (colon >= 0) offer = inValue(file, line, before.slice(colon + 1).trimStart(), markup);
  else if (isAsked) offer = inName(file, line, before.trimStart(), markup);

  const [typed, items, rest = restOfWord] = offer;
  const start = before.length - typed.length;
  const end = before.length + (rest.exec(line.text.slice(before.length))?.[0].length ?? 0);
  const needsSpace = before[start - 1] === ':' && typed === '';
  const spaced = (item: Completion): Completion =>
    item.text === ''
      ? item
      : { ...item, text: ` ${item.text ?? item.label}`, snippet: item.snippet && ` ${item.snippet}` };
  return { start, end, items: needsSpace ? items.map(spaced) : items };
}
