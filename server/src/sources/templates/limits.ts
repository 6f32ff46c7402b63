import { Refusal } from '../../support/refusal';

const maxNesting = 24;
export const stepsPerToken = 16;

/** Keeps a recursive reader from going deeper than any real template does. */
export class Nesting {
  private depth = 0;

  constructor(private readonly limit = maxNesting) {}

  within<Result>(read: () => Result): Result {
    if (++this.depth > this.limit) throw new Refusal(`it is nested more than ${this.limit} levels deep`);
    try {
      return read();
    } finally {
      this.depth--;
    }
  }
}

/** A mistake in the template's own syntax. `problem` follows the line's number. */
export function syntaxError(text: string, offset: number, subject: string, problem: string): Refusal {
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  return new Refusal(`${subject} on line ${line} ${problem}`, offset);
}
