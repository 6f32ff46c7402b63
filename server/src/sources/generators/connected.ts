import type { Node } from '@babel/types';
import { groupBy, memoized, oncePer } from '../../support/collections';
import type { Script } from '../script/modules/script';
import { declaredBy, ownNodesOf } from '../script/nodes';
import { mentionsIn } from './editing/shared-code';
import { nodesOf } from './editing/writing';
import { importedBy, pushedTo } from './plugin-names';

/** Finds the statements that a result may depend on, by the names that they share. */

/** The variables that a node declares, sets or adds to. */
export function boundBy(node: Node): string[] {
  if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local.name);
  if (node.type === 'VariableDeclarator') return declaredBy(node.id);
  if (node.type === 'AssignmentExpression') return declaredBy(node.left);
  return node.type === 'FunctionDeclaration' ? declaredBy(node) : [pushedTo(node) ?? []].flat();
}

const declaredIn = oncePer((statement: Node) => new Set([...declaredBy(statement), ...boundBy(statement)]));

/** The variables through which one statement can change another. What a package exports is not among them. */
const variablesOf = oncePer((script: Script): Set<string> => {
  const isPackage = (node: Node): boolean =>
    /^@?\w/.test(importedBy((node.type === 'VariableDeclarator' && node.init) || node)?.value ?? '');
  const names = nodesOf(script).flatMap((node) => [
    ...(isPackage(node) ? [] : boundBy(node)),
    ...('params' in node ? (node.params as Node[]).flatMap(declaredBy) : []),
  ]);
  return new Set([...names, 'exports', 'module']);
});

/** The statements that give a result or reach outside their block, and all that share a variable with one of them. */
export function connected<Statement extends Node>(script: Script, statements: readonly Statement[]): Statement[] {
  const variables = variablesOf(script);
  const own = new Set(statements.flatMap((node) => [...declaredIn(node)]));
  const isOuter = (name: string): boolean =>
    statements === script.body ? name === 'exports' || name === 'module' : variables.has(name) && !own.has(name);
  const namesIn = memoized((node: Node) => [...new Set(mentionsIn(node))]);
  const returns = (node: Node): boolean =>
    !('params' in node) && ownNodesOf(node).some(({ type }) => type === 'ReturnStatement');
  const links = groupBy(
    statements.flatMap((node) => namesIn(node).map((name) => ({ name, node }))),
    ({ name }) => name,
  );
  const kept = new Set(
    statements.filter((node) => node.type.startsWith('Export') || returns(node) || namesIn(node).some(isOuter)),
  );
  for (const statement of kept)
    for (const name of namesIn(statement)) {
      for (const { node } of links.get(name) ?? [])
        if (variables.has(name) || declaredIn(node).has(name)) kept.add(node);
      links.delete(name);
    }
  return statements.filter((node) => kept.has(node));
}
