import type { Node, ObjectExpression, ObjectProperty } from '@babel/types';
import type { Span } from '../../support/edits';

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value;
}

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const value of Object.values(node) as unknown[]) {
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
  }
  return children;
}

/** Without the types and brackets around it. */
export function bare(node: Node): Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return bare(node.expression);
    default:
      return node;
  }
}

/** The variables that a declaration or a pattern sets. */
export function declaredBy(pattern: Node | null | undefined): string[] {
  const node = pattern && bare(pattern);
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id }) => declaredBy(id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
      return declaredBy(node.id);
    case 'ObjectPattern':
      return node.properties.flatMap((property) => declaredBy('value' in property ? property.value : property));
    case 'ArrayPattern':
      return node.elements.flatMap(declaredBy);
    case 'AssignmentPattern':
      return declaredBy(node.left);
    case 'RestElement':
      return declaredBy(node.argument);
    default:
      return [];
  }
}

/** The name of a property or an export, if it is written out. */
export function nameOf(key: Node): string | undefined {
  if (key.type === 'Identifier') return key.name;
  return key.type === 'StringLiteral' || key.type === 'NumericLiteral' ? String(key.value) : undefined;
}

/** Of a repeated key, the last holds. */
export function propertyOf({ properties }: ObjectExpression, key: string): ObjectProperty | undefined {
  return properties.findLast(
    (property): property is ObjectProperty =>
      property.type === 'ObjectProperty' && !property.computed && nameOf(property.key) === key,
  );
}

export function descendantsOf(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

export function spanOf(node: Pick<Node, 'start' | 'end'>): Span {
  return { start: node.start ?? 0, end: node.end ?? 0 };
}

/** The nodes inside `node` that belong to the same function. */
export function ownNodesOf(node: Node): Node[] {
  const nodes = [node];
  for (const one of nodes)
    if (one === node || !('params' in one)) for (const child of childrenOf(one)) nodes.push(child);
  return nodes;
}
