/** The statements of PHP. */
import { isAnyOf, type Arm, type Expression, type Node } from '../../engine/tree';
import { loopHeadOf, loopNodes } from './clauses';
import { Cursor, notUnderstood } from './cursor';
import { readExpression } from './expressions';
import { type Token } from './lexer';
import { simpleStatement, spanOfTokens, unknownCode } from './simple-statements';

const closers = ['}', 'else', 'elseif', 'case', 'default', 'endif', 'endforeach', 'endfor', 'endwhile', 'endswitch'];

export function readPhpBlock(cursor: Cursor): Node[] {
  const nodes: Node[] = [];
  while (cursor.next && !cursor.sees(...closers)) for (const node of statement(cursor)) nodes.push(node);
  return nodes;
}

function bracketed(cursor: Cursor): Expression {
  return readExpression(cursor.reading, cursor.takeBracketed());
}

/** A block in braces, one statement, or PHP's block from a colon up to a word such as `endif`. */
function body(cursor: Cursor): Node[] {
  return cursor.reading.nesting.within(() => {
    if (cursor.takes(':')) return readPhpBlock(cursor);
    if (!cursor.takes('{')) return statement(cursor);
    const nodes = readPhpBlock(cursor);
    cursor.expect('}');
    return nodes;
  });
}

function ifStatement(cursor: Cursor): Node {
  const test = bracketed(cursor);
  const hasEndWord = cursor.sees(':');
  const arms: Arm[] = [{ test, body: body(cursor) }];
  // In `if (a): if (b) {…} else: …`, the colon shows that the `else` belongs to the outer `if`.
  const isOuter = (): boolean => !hasEndWord && cursor.tokens[cursor.at + 1]?.text === ':';
  while (cursor.sees('else', 'elseif') && !isOuter() && arms.at(-1)?.test) {
    const hasTest = cursor.take().text === 'elseif' || cursor.takes('if');
    arms.push({ test: hasTest ? bracketed(cursor) : undefined, body: body(cursor) });
  }
  if (hasEndWord) cursor.expect('endif');
  return { kind: 'branch', arms };
}

function switchStatement(cursor: Cursor): Node {
  const subject = bracketed(cursor);
  const closer = cursor.take().text === ':' ? 'endswitch' : '}';
  const arms: Arm[] = [];
  while (cursor.next?.kind === 'nodes' || cursor.sees(';')) cursor.take();
  while (cursor.takes('case', 'default')) {
    const value = cursor.takeUntil(({ text }) => text === ':');
    const test = value.length > 0 ? isAnyOf(subject, [readExpression(cursor.reading, value)]) : undefined;
    arms.push({ test, body: body(cursor) });
  }
  cursor.expect(closer);
  return { kind: 'branch', arms, fallsThrough: true };
}

function loopStatement(cursor: Cursor, keyword: Token): Node[] {
  const head = loopHeadOf(cursor.reading, cursor.takeBracketed());
  const hasEndWord = cursor.sees(':');
  const nodes = body(cursor);
  if (hasEndWord) cursor.expect(`end${keyword.text}`);

  return loopNodes(cursor.reading, { kind: 'loop', ...spanOfTokens([keyword]), ...head, body: nodes, otherwise: [] });
}

function statement(cursor: Cursor): Node[] {
  const { reading } = cursor;
  if (cursor.takes(';')) return [];
  if (cursor.next?.nodes) return [...(cursor.take().nodes ?? [])];
  if (cursor.sees('{')) return [{ kind: 'branch', arms: [{ body: body(cursor) }] }];
  if (cursor.takes('if')) return [ifStatement(cursor)];
  if (cursor.takes('switch')) return [switchStatement(cursor)];
  if (cursor.sees('for', 'foreach', 'while')) return loopStatement(cursor, cursor.take());
  if (cursor.sees('do')) throw notUnderstood;

  const isDefinition = cursor.sees('function', 'class', 'final', 'abstract', 'interface', 'trait');
  const isBlock = isDefinition || cursor.sees('try', 'catch', 'finally');
  const tokens = cursor.takeUntil(
    (token, previous) => token.text === ';' || token.kind === 'nodes' || (isBlock && previous?.text === '}'),
  );
  cursor.takes(';');
  if (isDefinition) return [];
  if (isBlock) return unknownCode(reading, tokens);
  return simpleStatement(reading, tokens);
}
