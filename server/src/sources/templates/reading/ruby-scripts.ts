/** The statements of Ruby. */
import { call, isAnyOf, not, printUnknown, type Arm, type Expression, type Loop, type Node } from '../../engine/tree';
import { forget, loopHeadOf, loopNodes, unknownLoopHead, type LoopHead } from './clauses';
import { notUnderstood, type Cursor } from './cursor';
import { readExpression } from './expressions';
import { depthChange, indexOutside, namesIn, splitOutside, type Token } from './lexer';
import { simpleStatement, spanOfTokens } from './simple-statements';

export function readRubyBlock(cursor: Cursor): Node[] {
  const nodes: Node[] = [];
  while (cursor.next && !cursor.sees('end', 'else', 'elsif', 'when', '}'))
    for (const node of statement(cursor)) nodes.push(node);
  return nodes;
}

function body(cursor: Cursor): Node[] {
  return cursor.reading.nesting.within(() => readRubyBlock(cursor));
}

/** The tokens up to the end of the line, or up to the block that they open. */
function clause(cursor: Cursor): Token[] {
  const tokens = cursor.takeUntil((token, previous) => {
    if (token.kind === 'nodes' || [';', 'then', 'do', 'when', 'end'].includes(token.text)) return true;
    if (token.text === '{') return cursor.tokens[cursor.at + 1]?.text === '|' && /^each/.test(previous?.text ?? '');
    if (!previous || !token.startsLine || token.text === '.') return false;
    return previous.kind !== 'symbol' || depthChange(previous) < 0;
  });
  cursor.takes('then');
  return tokens;
}

function test(cursor: Cursor): Expression {
  return readExpression(cursor.reading, clause(cursor));
}

function branch(cursor: Cursor, arms: Arm[], divider: string, readTest: () => Expression): Node {
  while (cursor.takes(divider)) arms.push({ test: readTest(), body: body(cursor) });
  if (cursor.takes('else')) arms.push({ body: body(cursor) });
  cursor.expect('end');
  return { kind: 'branch', arms };
}

function caseStatement(cursor: Cursor): Node {
  const subject = cursor.next?.startsLine ? undefined : test(cursor);
  body(cursor);
  return branch(cursor, [], 'when', () => {
    const values = splitOutside(clause(cursor), ',').map((tokens) => readExpression(cursor.reading, tokens));
    return subject ? isAnyOf(subject, values) : call('or', values, '');
  });
}

function loop(cursor: Cursor, tokens: readonly Token[], head: LoopHead, closer = 'end'): Loop {
  const nodes = body(cursor);
  cursor.expect(closer);
  return { kind: 'loop', ...spanOfTokens(tokens), ...head, body: nodes, otherwise: [] };
}

/** A call with a block: a loop if it is one of the `each` family, and otherwise unknown. */
function blockCall(cursor: Cursor, tokens: readonly Token[]): Node[] {
  const { reading, at: first } = cursor;
  const closer = cursor.take().text === '{' ? '}' : 'end';
  const parameters = cursor.takes('|') ? cursor.takeUntil(({ text }) => text === '|') : [];
  cursor.takes('|');
  const names = namesIn(parameters);
  const method = tokens.at(-1)?.text ?? '';
  const list = readExpression(reading, tokens.slice(0, -2));
  if (method === 'each_with_index' && names.length === 2)
    return [loop(cursor, tokens, { list, names: names.slice(0, 1), index: names[1] }, closer)];
  if (method === 'each') return [loop(cursor, tokens, { list, names }, closer)];
  const repeated = loop(cursor, tokens, { ...unknownLoopHead(reading, tokens), names }, closer);
  if (/^(?:each_\w+|\w+_each|times)$/.test(method)) return [repeated];
  const all = [...tokens, ...cursor.tokens.slice(first, cursor.at)];
  return all.some(({ nodes }) => nodes) ? [forget(all), printUnknown(spanOfTokens(all), true)] : [forget(all)];
}

function statement(cursor: Cursor): Node[] {
  const { reading } = cursor;
  if (cursor.takes(';')) return [];
  if (cursor.next?.nodes) return [...(cursor.take().nodes ?? [])];
  if (cursor.sees('if', 'unless')) {
    const first = cursor.take().text === 'if' ? test(cursor) : not(test(cursor));
    return [branch(cursor, [{ test: first, body: body(cursor) }], 'elsif', () => test(cursor))];
  }
  if (cursor.takes('case')) return [caseStatement(cursor)];
  if (cursor.sees('def', 'class', 'module', 'begin')) throw notUnderstood;
  if (cursor.takes('for', 'while', 'until')) {
    const tokens = clause(cursor);
    cursor.takes('do');
    return loopNodes(reading, loop(cursor, tokens, loopHeadOf(reading, tokens)));
  }
  const tokens = clause(cursor);
  if (cursor.sees('do', '{')) return blockCall(cursor, tokens);
  const modifier = indexOutside(tokens, 'if', 'unless');
  if (modifier < 0) return simpleStatement(reading, tokens);
  const condition = readExpression(reading, tokens.slice(modifier + 1));
  const guard = tokens[modifier]?.text === 'if' ? condition : not(condition);
  return [{ kind: 'branch', arms: [{ test: guard, body: simpleStatement(reading, tokens.slice(0, modifier)) }] }];
}
