import type { Crawler } from '../../crawlers/crawler';
import type { Budget } from '../../matching/budget';
import type { Entry } from '../../matching/entry';
import { matchesEverything } from '../../matching/glob';
import type { RuleSet } from '../../matching/rule-set';
import { isExempt } from '../../matching/verdict';
import { witnessesOf } from '../../matching/witnesses';
import type { AgentLine } from '../../syntax/groups';
import type { CheckContext } from '../check';

export interface Loss {
  entry: Entry;
  witness: string;
}

/** A crawler's own rules, and those that it would follow if no group named it. */
export interface Shadow {
  agent: AgentLine;
  crawler: Crawler;
  own: RuleSet;
  replaced: RuleSet;
  replacedToken: string;
  loss: Loss;
}

/** The blocks of `replaced` that `own` drops without an Allow aimed at them. */
export function* lossesOf(
  { isAccountedFor }: Pick<CheckContext, 'isAccountedFor'>,
  own: RuleSet,
  replaced: RuleSet,
  budget: Budget,
): Generator<Loss> {
  for (const entry of replaced.entries(budget)) {
    if (entry.rule.allow || isAccountedFor(entry.rule.line)) continue;
    const witness = witnessesOf(entry, budget).find((each) => {
      const winner = own.winner(each, budget);
      const isOpen = !winner || (winner.rule.allow && matchesEverything(winner.pattern));
      return isOpen && !isExempt(own, each) && entry.isSameAs(replaced.winner(each, budget));
    });
    if (witness) yield { entry, witness };
  }
}
