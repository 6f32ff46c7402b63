import { Refusal } from '../../support/refusal';

const maxNesting = 24;
export const maxRenderings = 128;
/** Up to here every combination of branches is listed. Past it, those that differ only in side lines are thinned. */
export const maxFullRuns = 32;
export const maxRuns = 512;
const maxSteps = 1_000_000;
const charactersPerStep = 16;
export const stepsPerToken = 16;

/** Counts the work on one template, in steps and not in time, so that the answer is the same on every machine. */
export class Budget {
  private left = maxSteps;

  spend(steps: number, characters = 0): void {
    this.left -= steps + characters / charactersPerStep;
    if (this.left < 0) throw new Refusal('it takes too many steps to work out what it prints');
  }
}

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
