import type { Node as Syntax } from '@babel/types';
import { oncePer } from '../../../support/collections';
import { nowhere } from '../../engine/text';
import type { Call, Expression, Node, Operation, Unread } from '../../engine/tree';
import { nothing, type Occurrence, type Value } from '../../engine/values';
import { printCall, type Script } from '../modules/script';
import { declaredBy, descendantsOf, spanOf } from '../nodes';

/** What the parts of the compiler share. It turns a script's syntax tree into the engine's. */
export interface Compiler {
  script: Script;
  /** Only in the source itself do things have a place. */
  isEntry: boolean;
  expression: (node: Syntax) => Expression;
  /** With their declarations moved to the front. */
  statements: (nodes: readonly Syntax[]) => Node[];
  /** For a call whose result is used: what stands in for following it, if anything. */
  unwrap?: (callee: Value, inputs: readonly Value[]) => Value | undefined;
}

export function occurrenceOf({ script, isEntry }: Compiler, node: Syntax): Occurrence {
  const span = spanOf(node);
  return { span: isEntry ? span : { ...nowhere }, words: script.text.slice(span.start, span.end) };
}

export function operate(at: Occurrence, args: readonly Expression[], operation: Operation, name = ''): Call {
  return { kind: 'call', name, args, operation, ...at };
}

export function given(value: Value, { words }: Pick<Occurrence, 'words'> = { words: '' }): Expression {
  return { kind: 'value', value, words };
}

export function variable(name: string, at: Occurrence): Expression {
  return { kind: 'name', name, ...at };
}

export function assignment(name: string, value: Expression, at: Occurrence, isLocal = false): Expression {
  return { kind: 'assign', name, value, isLocal, ...at };
}

/** Each in turn, with the value of the last. */
export function sequence(at: Occurrence, steps: readonly Expression[]): Expression {
  return steps.length === 1 && steps[0] ? steps[0] : operate(at, steps, (values) => values.at(-1) ?? nothing, ',');
}

let temporaries = 0;

/** A step that keeps a value, so that it is worked out once, and a way to read it. */
export function keeping(value: Expression, at: Occurrence): [step: Expression, read: Expression] {
  const name = `%${temporaries++}`;
  return [assignment(name, value, at, true), variable(name, at)];
}

function assignedBy(node: Syntax): string[] {
  if (node.type === 'UpdateExpression') return declaredBy(node.argument);
  if (node.type === 'VariableDeclaration') return node.kind === 'var' ? declaredBy(node) : [];
  const assigns = ['AssignmentExpression', 'ForOfStatement', 'ForInStatement'].includes(node.type);
  return assigns && 'left' in node && node.left.type !== 'VariableDeclaration' ? declaredBy(node.left) : [];
}

/** The variables that are set again after their declaration. */
export const reassignedIn = oncePer(
  ({ body }: Script) =>
    new Set(
      body.flatMap(descendantsOf).flatMap((node) => (node.type === 'VariableDeclaration' ? [] : assignedBy(node))),
    ),
);

/** For a construct that is not on the list. It may run at any time, and may change whatever it names. */
export function notFollowed(compiler: Compiler, node: Syntax): Unread {
  const all = descendantsOf(node);
  const keys = new Set<unknown>(
    all.map((one) => 'computed' in one && !one.computed && ('property' in one ? one.property : one.key)),
  );
  const names = all.flatMap((one) =>
    one.type === 'ThisExpression'
      ? 'this'
      : (one.type === 'Identifier' || one.type === 'JSXIdentifier') && !keys.has(one)
        ? one.name
        : [],
  );
  return {
    kind: 'unread',
    names: [...new Set(names)],
    changes: all.flatMap(assignedBy),
    isLasting: true,
    hasLines: node.type === 'TaggedTemplateExpression',
    prints: names.includes(printCall),
    ...occurrenceOf(compiler, node),
  };
}
