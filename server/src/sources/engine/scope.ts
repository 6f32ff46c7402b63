import { remembered } from '../../support/collections';
import type { Value, Variable } from './values';

export class Scope {
  readonly variables = new Map<string, Variable>();

  constructor(readonly parent?: Scope) {}

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  /** The variable of this very scope, which is made if there is none. */
  declare(name: string, value: Value): Variable {
    return remembered(this.variables, name, () => ({ value }));
  }

  /** A variable that nothing has declared lives in the outermost scope. */
  findOrAdd(name: string, value: Value): Variable {
    return this.variables.get(name) ?? this.parent?.findOrAdd(name, value) ?? this.declare(name, value);
  }

  /** Every variable in sight or hidden, the outermost first. */
  get all(): [string, Variable][] {
    return [...(this.parent?.all ?? []), ...this.variables];
  }
}
