import { oncePer } from '../../support/collections';
import { Scope } from './scope';
import type { Expression, FunctionExpression, Loop, Node, While } from './tree';
import type { Reach, Variable } from './values';

/** The names that a loop or a function uses, found without running it. */
export interface Mentions {
  read: Set<string>;
  assigned: Set<string>;
  /** Code that is not understood may set these, if they exist. */
  changed: Set<string>;
  appended: Set<string>;
  /** Code that is not understood may touch any variable. */
  touchesAll: boolean;
  prints: boolean;
}

function partsOf(node: Node | Expression): readonly (Node | Expression | undefined)[] {
  switch (node.kind) {
    case 'call':
      return node.args;
    case 'branch':
      return node.arms.flatMap(({ test, body }) => [test, ...body]);
    case 'loop':
      return [node.list, ...node.body, ...(node.step ?? []), ...node.otherwise];
    case 'while':
      return [node.test, ...node.body, ...(node.step ?? [])];
    case 'try':
      return [...node.body, ...(node.handler ?? []), ...node.finalizer];
    case 'capture':
      return node.body;
    case 'do':
      return node.appends?.values ?? [node.value];
    case 'assign':
    case 'print':
    case 'jump':
      return [node.value];
    default:
      return [];
  }
}

const kinds = ['read', 'assigned', 'changed', 'appended'] as const;

function gather(node: Node | Expression, found: Mentions): void {
  if (node.kind === 'name') found.read.add(node.name);
  if (node.kind === 'capture' || (node.kind === 'assign' && !node.isLocal)) found.assigned.add(node.name);
  if (node.kind === 'do' && node.appends) found.appended.add(node.appends.name);
  if (node.kind === 'print' || node.kind === 'text') found.prints = true;
  if (node.kind === 'unread') {
    for (const [names, into] of [
      [node.names, found.read],
      [node.changes, found.changed],
    ] as const)
      if (names === 'all') found.touchesAll = true;
      else for (const name of names) into.add(name);
    found.prints ||= node.prints === true;
  }
  if (node.kind === 'function') {
    const inner = mentionsIn(node);
    for (const kind of kinds) for (const name of inner[kind]) found[kind].add(name);
    found.prints ||= inner.prints;
  }
  for (const part of partsOf(node)) if (part) gather(part, found);
}

export const mentionsIn = oncePer((code: Loop | While | FunctionExpression): Mentions => {
  const found: Mentions = {
    read: new Set(),
    assigned: new Set(),
    changed: new Set(),
    appended: new Set(),
    touchesAll: false,
    prints: false,
  };
  for (const node of code.kind === 'function'
    ? code.body
    : code.kind === 'while'
      ? [code]
      : [...code.body, ...(code.step ?? [])])
    gather(node, found);
  // A function's own variables hide those around it.
  for (const node of code.kind === 'function' ? code.body : [])
    if (node.kind === 'do' && node.value.kind === 'assign' && node.value.isLocal)
      for (const kind of kinds) found[kind].delete(node.value.name);
  return found;
});

export function variablesNamed(names: Iterable<string> | 'all', scope: Scope): Variable[] {
  return names === 'all' ? scope.all.map(([, one]) => one) : [...names].flatMap((name) => scope.find(name) ?? []);
}

export function reachOf(code: Loop | While | FunctionExpression, scope: Scope): Reach {
  const { read, assigned, changed, appended, touchesAll, prints } = mentionsIn(code);
  return {
    read: variablesNamed(read, scope),
    assigned: variablesNamed(touchesAll ? 'all' : [...assigned, ...changed], scope),
    appended: variablesNamed(appended, scope),
    prints,
  };
}
