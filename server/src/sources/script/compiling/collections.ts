import type { Node as Syntax, ObjectExpression, StringLiteral, TemplateLiteral } from '@babel/types';
import type { Span } from '../../../support/edits';
import { forgetValue } from '../../engine/forgetting';
import { constantOf, knownText, nowhere, textFrom, textValue } from '../../engine/text';
import type { Expression, Operation } from '../../engine/tree';
import { dictionaryOf, insideOf, listOf, nothing, type Text, type Value } from '../../engine/values';
import { encoderFor, piecesOfLiteral } from '../literals';
import { spanOf } from '../nodes';
import { asText, concat, fieldsIn, mergeFields, spreadOf } from '../semantics/conversions';
import { writtenAs } from '../semantics/members';
import { given, occurrenceOf, operate, type Compiler } from './compiler';
import { keyExpression } from './patterns';

/** Strings, arrays and objects as they are written. */

function textIn({ script, isEntry }: Compiler, inside: Span, literal: string, cooked: string): () => Text {
  // What another file makes gets its place later, so each run needs its own.
  if (!isEntry) return () => textFrom(cooked, nowhere);
  const encode = encoderFor(literal);
  const text = textValue(
    piecesOfLiteral(script.text, inside, (added) => (script.forbidden?.test(added) ? undefined : encode(added))),
  );
  return () => text;
}

export function compileString(compiler: Compiler, node: StringLiteral): Expression {
  const [at, { start, end }] = [occurrenceOf(compiler, node), spanOf(node)];
  const text = textIn(compiler, { start: start + 1, end: end - 1 }, at.words, node.value);
  return compiler.isEntry ? given(text(), at) : operate(at, [], text, 'text');
}

export function compileTemplate(compiler: Compiler, node: TemplateLiteral): Expression {
  const at = occurrenceOf(compiler, node);
  const texts = node.quasis.map((quasi) => textIn(compiler, spanOf(quasi), at.words, quasi.value.cooked ?? ''));
  const spans = node.expressions.map((inner) => occurrenceOf(compiler, inner).span);
  const fill: Operation = (values, site) =>
    concat(
      texts.flatMap((text, index) => {
        const [value, span = site.span] = [values[index], spans[index]];
        return value ? [text(), asText(value, { ...site, span }, span)] : [text()];
      }),
      site,
    );
  return operate(at, node.expressions.map(compiler.expression), fill, 'text');
}

/** The items of an array or the inputs of a call, and the way from their values to the items with spreads opened. */
export function compileItems(
  compiler: Compiler,
  nodes: readonly (Syntax | null)[],
): [args: Expression[], open: (values: readonly Value[]) => Value[]] {
  const args = nodes.map((node) => {
    if (node?.type !== 'SpreadElement') return node ? compiler.expression(node) : given(nothing);
    const at = occurrenceOf(compiler, node.argument);
    return operate(at, [compiler.expression(node.argument)], ([value = nothing], site) =>
      listOf(spreadOf(value, site)),
    );
  });
  return [
    args,
    nodes.some((node) => node?.type === 'SpreadElement')
      ? (values) => values.flatMap((value, at) => (nodes[at]?.type === 'SpreadElement' ? insideOf(value) : [value]))
      : (values) => [...values],
  ];
}

const spreadFields: Operation = ([value = nothing], site) => {
  const { entries, rest } = fieldsIn(value, site);
  return dictionaryOf(entries, site.span, rest);
};

const oneField: Operation = ([key = nothing, value = nothing], site) => {
  const name = constantOf(key);
  if (name && name.value !== '__proto__') return dictionaryOf([[String(name.value), value]]);
  forgetValue(value, site);
  return dictionaryOf([], site.span, site.run.fresh(site, [key]));
};

/** A getter is not followed, so only its name says what it gives. */
const getterField: Operation = ([key = nothing, value = nothing], site) => {
  const name = knownText(key) ?? '';
  return oneField([key, value.kind === 'unknown' ? { ...value, name, words: name } : value], site);
};

export function compileObject(compiler: Compiler, node: ObjectExpression): Expression {
  const layers = node.properties.map((property) => {
    const at = occurrenceOf(compiler, property.type === 'SpreadElement' ? property.argument : property);
    if (property.type === 'SpreadElement') return operate(at, [compiler.expression(property.argument)], spreadFields);
    const value = compiler.expression(property.type === 'ObjectProperty' ? property.value : property);
    if (property.type === 'ObjectMethod' && property.kind === 'get')
      return operate(at, [keyExpression(compiler, property), value], getterField);
    // A setter can do anything with whatever is put into its field.
    const isSetter = property.type === 'ObjectMethod' && property.kind === 'set';
    return operate(at, [isSetter ? value : keyExpression(compiler, property), value], oneField);
  });
  return operate(occurrenceOf(compiler, node), layers, (values, site) => {
    const dictionary = mergeFields(
      values.filter((value) => value.kind === 'dictionary'),
      site,
    );
    if (compiler.isEntry) writtenAs(dictionary).node = node;
    return dictionary;
  });
}
