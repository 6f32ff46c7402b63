/** Changes the values of one object literal. Everything here refuses where a literal is shared or computed. */

import type { ArrayExpression, Node, ObjectExpression } from '@babel/types';
import { groupBy } from '../../../support/collections';
import { Refusal } from '../../../support/refusal';
import { spanOfText } from '../../engine/text';
import { exportedBy } from '../../script/modules/modules';
import type { Script } from '../../script/modules/script';
import { bare, nameOf, propertyOf, spanOf } from '../../script/nodes';
import type { SpanEdit } from '../../source';
import type { Difference, Entry } from './changes';
import { editMembers, membersOf } from './list-edits';
import { nodesOf, writeItem, writeProperty } from './writing';

export function refuse(): never {
  throw new Refusal('No edit of literals does this.');
}

export function isUsedOnce(script: Script, name: string): boolean {
  const all = nodesOf(script);
  const keys = new Set<Node>(all.flatMap((one) => (one.type === 'ObjectProperty' && !one.computed ? one.key : [])));
  const mentions = all.filter((one) => one.type === 'Identifier' && one.name === name && !keys.has(one));
  return mentions.length === 2 && !script.body.flatMap(exportedBy).includes(name);
}

/** The literal that a value is, itself or through a constant that is used nowhere else. */
export function literalOf(script: Script, value: Node): Node {
  const node = bare(value);
  if (node.type !== 'Identifier' || !isUsedOnce(script, node.name)) return node;
  const declared = nodesOf(script).find((one) => one.type === 'VariableDeclarator' && nameOf(one.id) === node.name);
  return declared?.type === 'VariableDeclarator' && declared.init ? bare(declared.init) : node;
}

function isLiteralFor(node: Node, { origin }: Entry): boolean {
  const { start, end } = spanOf(node);
  const value = origin?.value;
  const span = value?.kind === 'text' ? spanOfText(value) : value?.kind === 'constant' && value.span;
  const isPlain = /^(?:String|Numeric|Template)Literal$/.test(bare(node).type);
  return isPlain && !!span && start <= span.start && span.end <= end;
}

function editArray(script: Script, array: ArrayExpression, removed: Entry[], items: string[]): SpanEdit[] {
  const nodes = removed.map((entry) => membersOf(array).find((node) => isLiteralFor(node, entry)) ?? refuse());
  return editMembers(script, array, nodes, items);
}

/** `singles` are the keys that hold only one value, and `printed` is all that the object prints now. */
export function editObject(
  script: Script,
  object: ObjectExpression,
  { removed, added }: Difference,
  printed: readonly Entry[],
  singles: readonly string[],
): SpanEdit[] {
  const edits: SpanEdit[] = [];
  const gone: Node[] = [];
  const fresh: string[] = [];
  for (const key of groupBy([...removed, ...added], (entry) => entry.key).keys()) {
    const withKey = (entries: readonly Entry[]): Entry[] => entries.filter((entry) => entry.key === key);
    const [old, values] = [withKey(removed), withKey(added).map(({ value }) => value)];
    const kept = withKey(printed).filter((entry) => !old.includes(entry));
    const items = values.map((value) => writeItem(script, key, value));
    if (key === '' || items.includes('NaN') || (singles.includes(key) && kept.length + items.length > 1)) refuse();
    const property = propertyOf(object, key);
    const value = property && literalOf(script, property.value);
    if (!property || !value) {
      // Without a key of its own, a value is a default or comes from a spread.
      if (key !== 'additionalSitemaps' && kept.length > 0) refuse();
      if (values.length === 0 || (old.length > 0 && key !== 'userAgent')) refuse();
      fresh.push(writeProperty(script, [key, values]));
    } else if (value.type === 'ArrayExpression') edits.push(...editArray(script, value, old, items));
    else if (
      old.length === 0 &&
      kept.length > 0 &&
      (isLiteralFor(value, kept[0] as Entry) || value.type === 'TemplateLiteral')
    ) {
      const { start, end } = spanOf(value);
      edits.push({ start, end: start, text: '[' }, { start: end, end, text: `, ${items.join(', ')}]` });
    } else if (kept.length > 0 || !(value.type.endsWith('Literal') || (key === 'host' && items.length === 0))) refuse();
    else if (items.length > 0)
      edits.push({ ...spanOf(value), text: items.length > 1 ? `[${items.join(', ')}]` : items.join('') });
    // An earlier property of that name, or a spread, could take its place.
    else if (
      object.properties.some((other) => other.type === 'SpreadElement') ||
      propertyOf({ ...object, properties: object.properties.filter((other) => other !== property) }, key)
    )
      edits.push({ ...spanOf(value), text: key === 'crawlDelay' ? 'undefined' : '[]' });
    else gone.push(property);
  }
  return [...edits, ...editMembers(script, object, gone, fresh)];
}
