class OutOfBudget extends Error {}

/** Bounds exact reasoning in steps, not time, so that a file gets the same answer on every machine. */
export class Budget {
  /** Whether some piece of work had to stop. */
  ranOut = false;

  constructor(private steps: number) {}

  /** For work that runs on every edit. */
  static forChecks(): Budget {
    return new Budget(3_000_000);
  }

  /** For work that a user asked for and waits on. */
  static forRequest(): Budget {
    return new Budget(12_000_000);
  }

  static unlimited(): Budget {
    return new Budget(Infinity);
  }

  /** A step is about the work of comparing two short strings. */
  spend(steps: number): void {
    if ((this.steps -= steps) < 0) throw new OutOfBudget();
  }

  /** The result of `work`, or undefined if the budget ends first: then nothing may be claimed. */
  within<Result>(work: () => Result): Result | undefined {
    if (this.ranOut) return undefined;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      this.ranOut = true;
      return undefined;
    }
  }
}
