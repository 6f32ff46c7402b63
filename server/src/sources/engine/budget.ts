import { Refusal } from '../../support/refusal';

const maxSteps = 1_000_000;
const charactersPerStep = 16;

/** Counts the work on one source, in steps and not in time, so that the answer is the same on every machine. */
export class StepBudget {
  private left = maxSteps;

  spend(steps = 1, characters = 0): void {
    this.left -= steps + characters / charactersPerStep;
    if (this.left < 0) throw new Refusal('it takes too many steps to work out what it prints');
  }
}
