/** A template as a source. Its code is never run: docs/reference/templates-and-code.md says what is understood. */
import type { Span } from '../../support/edits';
import { attempt, Refusal } from '../../support/refusal';
import { showHoles } from '../../syntax/holes';
import { StepBudget } from '../engine/budget';
import { computed, hole } from '../engine/text';
import type { Node } from '../engine/tree';
import { plainSource } from '../plain';
import { javascript } from '../script/semantics/questions';
import {
  restOfLine,
  textOf,
  unreadRendering,
  type Piece,
  type Rendering,
  type Source,
  type StatedValues,
} from '../source';
import { directivesIn } from '../source-comments';
import { dialectOf } from './dialects/choice';
import { dataOf, findFrontMatter, hasLayout, type FrontMatter } from './front-matter';
import { Nesting } from './limits';
import { isTemplatePath, mayBeTemplate } from './may-be-template';
import { readEjs } from './reading/ejs';
import { readScript } from './reading/scripts';
import { readStatements } from './reading/statements';
import { tokenize } from './reading/tokenizer';
import { judgeTags } from './recognition';
import { renderingsOfTemplate } from './renderings';
import { languageOf, printerFor } from './semantics/language';

type Contents = Omit<Source, 'text' | 'dependencies' | 'withText'>;

function plainContents(text: string, braces: readonly Span[]): Contents {
  const literal = (start: number, end: number): Piece => ({
    kind: 'literal',
    start,
    end,
    text: text.slice(start, end),
  });
  const pieces = braces.flatMap((span, at) => [literal(braces[at - 1]?.end ?? 0, span.start), hole(span)]);
  pieces.push(literal(braces.at(-1)?.end ?? 0, text.length));
  return {
    ...plainSource(text),
    ifBracesAreTags: { pieces, conditions: ['its braces are tags'], mayBeProduction: true },
  };
}

function isAllUnknown(served: string): boolean {
  const lines = served.split(/[\r\n]/).flatMap((line) => line.replace(/#.*/, '').trim() || []);
  return lines.length > 0 && lines.every((line) => showHoles(line, '').trim() === '');
}

function render(
  text: string,
  path: string,
  frontMatter: FrontMatter | undefined,
  comments: Span[],
  values: StatedValues,
): Rendering[] {
  const dialect = dialectOf(text, path, frontMatter !== undefined);
  const budget = new StepBudget();
  const reading = { text, dialect, comments, budget, nesting: new Nesting() };
  const segments = tokenize(reading, frontMatter?.end ?? 0);
  const isJavaScript = dialect.code === 'javascript';
  const nodes = (isJavaScript ? readEjs : dialect.statements ? readStatements : readScript)(reading, segments);
  const language = isJavaScript ? { ...javascript, print: printerFor(text) } : languageOf(dialect, text);
  const data = frontMatter ? dataOf(text, frontMatter) : new Map();

  const span = frontMatter ?? { start: 0, end: 0 };
  const layout = hasLayout(data)
    ? [hole(span, true), computed(span, '\n')].map((piece): Node => ({ kind: 'text', piece }))
    : [];
  const renderings = renderingsOfTemplate({ language, nodes: [...layout, ...nodes], data }, budget, values);
  if (
    dialect.code === 'php' &&
    text.includes('<?') &&
    renderings.every(({ pieces }) => pieces.every((piece) => piece.text.trim() === ''))
  )
    throw new Refusal('its code prints nothing by itself');
  return renderings;
}

function templateContents(
  text: string,
  path: string,
  frontMatter: FrontMatter | undefined,
  values: StatedValues,
): Contents {
  const comments: Span[] = [];
  const renderings = attempt(() => render(text, path, frontMatter, comments, values));
  const unread = (unreadable: string, offset = Math.max(0, text.search(/\S/)), input?: string): Contents => ({
    kind: 'template',
    renderings: [unreadRendering({ ...restOfLine(text, offset), input })],
    comments: directivesIn(text),
    unreadable,
  });
  if (renderings instanceof Refusal) return unread(renderings.message, renderings.offset);
  if (!renderings.every((rendering) => isAllUnknown(textOf(rendering))))
    return { kind: 'template', renderings, comments };
  const [first, ...others] = renderings.flatMap(({ pieces }) => pieces.filter(({ kind }) => kind === 'hole'));
  const input = others.every((other) => other.input === first?.input) ? first?.input : undefined;
  return unread('all of its text comes from elsewhere', first?.start, input);
}

function sourceOf(text: string, path: string, values: StatedValues, contents: Contents): Source {
  const withText = (next: string): Source =>
    readTemplate(next, path, values) ?? sourceOf(next, path, values, plainSource(next));
  return { ...contents, text, dependencies: [], withText };
}

/** Undefined for a plain file. `path` is the file's path inside its project, with slashes. */
export function readTemplate(text: string, path: string, values: StatedValues = {}): Source | undefined {
  if (!mayBeTemplate(text, path)) return undefined;
  const frontMatter = findFrontMatter(text);
  const braces = frontMatter || isTemplatePath(path) ? 'template' : judgeTags(text);
  if (braces === 'template') return sourceOf(text, path, values, templateContents(text, path, frontMatter, values));
  return braces.length > 0 ? sourceOf(text, path, values, plainContents(text, braces)) : undefined;
}
