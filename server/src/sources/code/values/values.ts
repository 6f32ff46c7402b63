/** What an expression may be worth, as far as can be known without running it. */

import type { Function as FunctionNode, ObjectExpression } from '@babel/types';
import { clip } from '../../../support/wording';
import type { Piece, Span } from '../../source';
import type { Scope } from '../evaluation/scope';
import type { Tree } from './choices';

export type Constant = string | number | boolean | null | undefined;

export interface Import {
  from: string;
  specifier: string;
}

/** A span of the entry file. What is made in another file has none until an expression of the entry file claims it. */
export interface Place {
  span?: Span;
}

export interface Part {
  kind: Piece['kind'];
  text: string;
  place: Place;
  encode?: Piece['encode'];
  hole?: Unknown;
}

export interface Text {
  kind: 'text';
  /** Never empty, so that an empty string has a place too. */
  parts: readonly Part[];
}

export interface Primitive {
  kind: 'primitive';
  value: Exclude<Constant, string>;
  place?: Place;
}

export interface Unknown {
  kind: 'unknown';
  /** Equal keys mean equal values. That of a global is its name, and that of an import is `specifier:name`. */
  key: string;
  /** What to call it in a condition or a reason. */
  label: string;
  place: Place;
  /** The files that have not been read, and that might tell. */
  needs: readonly Import[];
  /** Set when it was made from text with line breaks. */
  hasLines?: boolean;
  isError?: boolean;
  /** `record`: what a call gave that is not followed. `field`: something that is read from such a value. */
  loaded?: 'record' | 'field';
}

/** Something that code can change. Once code that we cannot follow may have done so, it is `lost` for good. */
export interface Cell<Content> {
  content: Tree<Content>;
  lost?: Unknown;
}

/** Any number of items of a list, none included. */
export interface Several {
  kind: 'several';
  like: Value;
  cause: Unknown;
}

export type Item = Value | Several;

export interface List extends Cell<readonly Item[]> {
  kind: 'list';
  isSet?: boolean;
}

export interface Fields {
  known: ReadonlyMap<string, Value>;
  /** Where any other field may come from. */
  rest?: Unknown;
}

export interface Dictionary extends Cell<Fields> {
  kind: 'dictionary';
  place: Place;
  /** Only while it is just what this literal of the entry file says. */
  node?: ObjectExpression;
  /** What a URL turns into as a string. */
  text?: Text;
}

export interface Closure {
  kind: 'closure';
  node: FunctionNode;
  scope: Scope;
}

export type Known =
  | Text
  | Primitive
  | Unknown
  | List
  | Dictionary
  | Closure
  | { kind: 'promise'; value: Value }
  | { kind: 'pattern'; source: string; flags: string }
  | { kind: 'response'; body: Value; status: Value };

export type Value = Tree<Known>;

export const nothing: Primitive = { kind: 'primitive', value: undefined };
const truths: Record<'yes' | 'no', Primitive> = {
  yes: { kind: 'primitive', value: true },
  no: { kind: 'primitive', value: false },
};

export function textFrom(text: string, place: Place): Text {
  return { kind: 'text', parts: [{ kind: 'computed', text, place }] };
}

export function valueFrom(constant: Constant, place: Place = {}): Known {
  if (typeof constant === 'string') return textFrom(constant, place);
  if (typeof constant === 'boolean') return constant ? truths.yes : truths.no;
  return constant === undefined ? nothing : { kind: 'primitive', value: constant, place };
}

export function listOf(items: Tree<readonly Item[]>): List {
  return { kind: 'list', content: items };
}

export function dictionaryOf(fields: Iterable<readonly [string, Value]>, place: Place, rest?: Unknown): Dictionary {
  return { kind: 'dictionary', content: { known: new Map(fields), rest }, place };
}

export function unknownNamed(key: string, label: string, place: Place, needs: readonly Import[] = []): Unknown {
  return { kind: 'unknown', key, label: clip(label.slice(0, 400).replace(/\s+/g, ' ')), place, needs };
}

export function isSeveral(item: Item): item is Several {
  return 'like' in item;
}

export function severalOf(cause: Unknown, like: Value = { ...cause, key: `${cause.key}[]` }): Several {
  return { kind: 'several', like, cause };
}

export function isNullish(value: Known): boolean {
  return value.kind === 'primitive' && (value.value === undefined || value.value === null);
}
