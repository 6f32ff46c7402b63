/** Works out expressions as far as their parts are known. */
import type { Span } from '../../source';
import type { Dialect } from '../dialect';
import { Nesting, type Budget } from '../limits';
import { constant, type Call, type Expression, type Unknown, type Value } from '../tree';
import { changeable, mayChangeArguments, nameOfCall } from './calls';
import { comparisons } from './comparisons';
import { wordingOf, type Decisions } from './decisions';
import { functions } from './functions';
import { Tests } from './tests';
import { computed, hasLines, knownText, textValue } from './texts';
import { keyOf, type Variables } from './variables';

const builtInMembers = /^(?:items|keys|values|size|length|first|last)$/;

function sizeOf(value: Value): number {
  if (value.kind === 'text') return value.pieces.reduce((sum, { text }) => sum + 16 + text.length, 0);
  if (value.kind === 'list') return value.items.reduce((sum, item) => sum + sizeOf(item), 16);
  if (value.kind === 'map') return [...value.entries.values()].reduce((sum, item) => sum + sizeOf(item), 16);
  return value.kind === 'unknown' ? value.key.length + value.name.length : 1;
}

export class Evaluator {
  /** The tag that is being run. Holes and computed text are said to come from it. */
  span: Span = { start: 0, end: 0 };
  readonly tests: Tests;
  /** The template's own variables that were tested. A name such as `isProduction` tells what its value means. */
  readonly flags = new Map<string, boolean>();
  private readonly nesting = new Nesting(200);

  constructor(
    private readonly dialect: Dialect,
    private readonly variables: Variables,
    decisions: Decisions,
    private readonly budget: Budget,
  ) {
    this.tests = new Tests(dialect, decisions);
  }

  isTrue(expression: Expression, value = this.valueOf(expression)): boolean {
    // The truth of `a or b` is still open only if it is that of `b`.
    let open = expression;
    while (open.kind === 'call' && ['and', 'or'].includes(open.name) && open.args.length > 0)
      open = open.args.at(-1) as Expression;
    if (open.kind === 'name' && value.kind === 'constant') this.flags.set(open.name, Boolean(value.value));
    return this.tests.isTrue(value, wordingOf(open.words));
  }

  valueOf(expression: Expression): Value {
    const value = this.nesting.within(() => this.variables.current(this.evaluate(expression)));
    // The page's data is large and is only passed through.
    this.budget.spend(1, value.kind === 'map' && value.rest ? 0 : sizeOf(value));
    return value;
  }

  private evaluate(expression: Expression): Value {
    switch (expression.kind) {
      case 'value':
        return expression.value;
      case 'name':
        if (expression.name === 'PHP_EOL') return textValue([computed(this.span, '\n')]);
        return this.variables.get(expression.name);
      case 'unread': {
        const used = expression.names.map((name) => this.variables.get(name));
        const value = this.unknownCall(expression.words, used, expression.words, true);
        return /\\[nr]|PHP_EOL|\n/.test(expression.words) ? { ...value, hasLines: true } : value;
      }
      case 'call':
        return this.lazily(expression) ?? this.eagerly(expression);
    }
  }

  /** The operators that may leave an operand alone. */
  private lazily({ name, args }: Call): Value | undefined {
    const [first, second, third] = args;
    if (!first) return undefined;
    if (name === 'not') return constant(!this.isTrue(first));
    if (name === '?' && second && third) return this.valueOf(this.isTrue(first) ? second : third);
    if (name === 'unless' && first.kind === 'call')
      return constant(!this.tests.isTrue(this.eagerly(first, true), wordingOf(first.words, true)));
    if (name !== 'and' && name !== 'or') return undefined;
    for (const operand of args.slice(0, -1)) {
      const value = this.valueOf(operand);
      if (this.isTrue(operand, value) === (name === 'or')) return this.logicalResult(value, name === 'or');
    }
    return this.logicalResult(this.valueOf(args.at(-1) ?? first));
  }

  /** PHP and Twig give a boolean where the others give the operand, so only the operand's truth is certain. */
  private logicalResult(value: Value, truth?: boolean): Value {
    if (!this.dialect.logicGivesBooleans || value.kind === 'unknown') return value;
    return constant(truth ?? this.tests.isTrue(value, {}));
  }

  private eagerly({ name, args: operands, words }: Call, isNegated = false): Value {
    const args = operands.map((operand) => this.valueOf(operand));
    const [first, second] = args;
    if (name === '.' && first && second) return args.slice(1).reduce((owner, key) => this.member(owner, key), first);
    if (
      ['default', '??'].includes(name) &&
      first &&
      (knownText(first) || (first.kind === 'list' && first.items.length > 0)) &&
      this.tests.isTrue(first, {})
    )
      return first;
    const truth = comparisons.get(name)?.(this.tests, args, wordingOf(words, isNegated));
    if (truth !== undefined) return constant(truth);
    const result = functions.get(name)?.(args, { span: this.span, code: this.dialect.code });
    if (result) return result;
    const mayChange = mayChangeArguments(name, this.dialect);
    return { ...this.unknownCall(name, args, words, mayChange), name: nameOfCall(name, args) };
  }

  private unknownCall(name: string, args: readonly Value[], words: string, mayChange: boolean): Unknown {
    if (mayChange && !['liquid', 'go'].includes(this.dialect.code))
      for (const value of args) this.variables.markChanged(value);
    const lines = args.some(hasLines) || /^(?:partial|include|render|readFile|file_get_contents|source)/.test(name);
    if (changeable.test(words)) return this.variables.fresh(lines);
    return { kind: 'unknown', key: `${name}(${args.map(keyOf).join()})`, name: '', hasLines: lines };
  }

  private member(owner: Value, key: Value): Value {
    const name = knownText(key);
    if (owner.kind === 'map' && name !== undefined && (owner.entries.has(name) || !builtInMembers.test(name)))
      return owner.entries.get(name) ?? (owner.rest ? this.member(owner.rest, key) : constant(null));
    if (owner.kind === 'list') {
      const item = key.kind === 'constant' ? owner.items[Number(key.value)] : undefined;
      if (name === 'size' || name === 'length') return constant(owner.items.length);
      if (item) return item;
    }
    // What a call gives may be a record from a database, whose fields say nothing of the environment.
    const ownerName = owner.kind === 'unknown' && name !== undefined && !owner.name.endsWith('()') ? owner.name : '';
    const path = ownerName && `${ownerName === '.' ? '' : ownerName}.${name}`;
    return {
      kind: 'unknown',
      key: `${keyOf(owner)}.${name ?? `[${keyOf(key)}]`}`,
      name: path,
      hasLines: hasLines(owner),
    };
  }
}
