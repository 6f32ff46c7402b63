import { first, remembered } from '../support/collections';
import type { Group, Rule } from '../syntax/groups';
import { google, readings } from '../syntax/readings';
import type { Budget } from './budget';
import type { Entry } from './entry';
import type { Model } from './model';
import { allows, type RuleSet } from './rule-set';
import { isExempt } from './verdict';
import { disagreement, sharedWitnesses, witnessesOf } from './witnesses';

export interface Defeat {
  by: Entry;
  witness: string;
  set: RuleSet;
}

/**
 * Finds the rules that do nothing. A claim about a rule holds for every agent of its group, under both readings.
 * Every method spends from the budget, so it must be called within it.
 */
export class DeadRules {
  private readonly defeats = new Map<Rule, Defeat[] | undefined>();
  private readonly suspects = new Map<Group, Rule[]>();

  constructor(
    private readonly model: Model,
    private readonly budget: Budget,
  ) {}

  /** The group's rules that are worth a proof. One look-up shows of most rules that they change a verdict. */
  suspectsIn(group: Group): Rule[] {
    return remembered(this.suspects, group, () => {
      const [set] = this.model.setsAt(group.start, google);
      if (!set || (set.groups.length === 1 && group.rules.length === 1)) return group.rules.filter(hasDotSegment);
      const { rivals } = set;
      return set.index
        .onLines(group)
        .filter((entry) => !entry.isExtra && !this.isPlainlyNeeded(entry, rivals))
        .map(({ rule }) => rule);
    });
  }

  /** What wins instead on each of its witnesses, or undefined if the rule decides some request. */
  defeatsOf(rule: Rule): Defeat[] | undefined {
    return remembered(this.defeats, rule, () => this.findDefeats(rule));
  }

  /**
   * Whether no verdict changes without the rule, both as the file is and once the lines in `removed` have gone. If so,
   * the entries that decide in its place: none where the default, allowed, takes over.
   */
  coversOf(rule: Rule, removed: ReadonlySet<number>): Entry[] | undefined {
    let skipped = 0;
    const covers = this.findCovers(rule, (entry) => !(removed.has(entry.rule.line.number) && ++skipped));
    // A proof that met no removed line holds for the file as it is too.
    return covers && (skipped === 0 || this.findCovers(rule, () => true)) && covers;
  }

  /**
   * The longer rules of the other kind that take some of the rule's requests from it. One that lies wholly inside it is
   * left out: that is an exception, which its author meant.
   */
  *partialDefeatsOf({ line }: Rule, isWanted: (rival: Entry) => boolean): Generator<Defeat> {
    const { budget } = this;
    for (const set of this.model.setsAt(line.number, google)) {
      const [entry] = set.index.onLines({ start: line.number, end: line.number + 1 });
      if (!entry) continue;
      for (const by of set.opposites(entry, budget, entry)) {
        if (!isWanted(by) || entry.matches(by.glob)) continue;
        const shared = witnessesOf(by, budget).flatMap((each) => first(sharedWitnesses(each, entry, budget)) ?? []);
        const witness = shared.find((each) => by.isSameAs(set.winner(each, budget)));
        if (witness) yield { by, witness, set };
      }
    }
  }

  /** Tries one request that the entry matches. What it shows is kept, so that no proof repeats it. */
  private isPlainlyNeeded(entry: Entry, set: RuleSet): boolean {
    const { prefix, segments, rule } = entry;
    if (!prefix || hasDotSegment(rule)) return false;
    const rival = set.winner(segments ? entry.glob : prefix, this.budget, rule);
    if (rival && !entry.outranks(rival)) return false;
    if (allows(rival) !== rule.allow) return true;
    if (rule.line.isPlain) this.defeats.set(rule, undefined);
    return false;
  }

  private findDefeats(rule: Rule): Defeat[] | undefined {
    const defeats: Defeat[] = [];
    const losesEverywhere = this.holdsEverywhere(rule, (entry, set) =>
      witnessesOf(entry, this.budget).every((witness) => {
        if (isExempt(set, witness)) return true;
        const by = set.winner(witness, this.budget);
        if (!by || by.rule === entry.rule) return false;
        // The loss of Google's extra pattern is not what the author needs to hear about.
        if (!entry.isExtra) defeats.push({ by, witness, set });
        return true;
      }),
    );
    return losesEverywhere ? defeats : undefined;
  }

  private findCovers(rule: Rule, isKept: (entry: Entry) => boolean): Entry[] | undefined {
    const covers: Entry[] = [];
    const isRedundant = this.holdsEverywhere(rule, (entry, whole) => {
      const set = whole.only(isKept);
      const without = set.only((other) => other.rule !== entry.rule);
      if (disagreement(entry, set, without, this.budget, true)) return false;
      for (const witness of witnessesOf(entry, this.budget)) {
        const cover = without.winner(witness, this.budget);
        if (cover) covers.push(cover);
      }
      return true;
    });
    return isRedundant ? covers : undefined;
  }

  /** Calls `holds` for each pattern of the rule's line in each distinct set that has it, until one fails. */
  private holdsEverywhere({ line }: Rule, holds: (entry: Entry, set: RuleSet) => boolean): boolean {
    let tried: readonly RuleSet[] = [];
    for (const reading of readings) {
      if (!this.model.document.grouping(reading).ruleAt(line.number)) continue;
      const sets = this.model.setsAt(line.number, reading);
      const holdsIn = (set: RuleSet, at: number): boolean => {
        this.budget.spend(10);
        return (
          set.hasSameRulesAs(tried[at]) ||
          set.index.onLines({ start: line.number, end: line.number + 1 }).every((entry) => holds(entry, set))
        );
      };
      if (!sets.every(holdsIn)) return false;
      if (sets.length > 0) tried = sets;
    }
    return tried.length > 0;
  }
}

/** Such a rule may match no request at all. */
function hasDotSegment({ pattern }: Rule): boolean {
  return pattern.includes('.') && pattern.includes('/.');
}
