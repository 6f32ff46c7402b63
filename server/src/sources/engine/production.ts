import { memoized, oncePer, uniqueBy } from '../../support/collections';
import { conditionOf, questionKey, type Decision } from './decisions';
import { flagInProduction, isUnreliable, mayBeProduction, tellsEnvironment, testsIdentity } from './environment';
import { Run } from './run';

/** A call can fail in production too, and a switch such as `process.env.KILL` can be set there. */
const isDoubtful = oncePer(
  ({ asks, condition, words = '' }: Decision): boolean =>
    asks === 'succeeds' || isUnreliable(condition) || !(tellsEnvironment(condition) || testsIdentity(condition, words)),
);

/** Whether two runs can differ in a flag although they differ in no answer that its name may be trusted to explain. */
function restsOnData(name: string, on: readonly Run[], off: readonly Run[]): boolean {
  const answersOf = memoized(({ decisions, flags }: Run) => {
    const before = decisions.made.slice(0, flags.get(name)?.after);
    return new Map(before.flatMap((one) => (isDoubtful(one) ? [] : [[questionKey(one), one.answer] as const])));
  });
  if (![...on, ...off].some(({ decisions }) => decisions.made.some(isDoubtful))) return false;
  const agree = (one: Run, other: Run): boolean =>
    [...answersOf(one)].every(([key, answer]) => answersOf(other).get(key) !== !answer);
  return on.some((one) => off.some((other) => agree(one, other)));
}

/** The runs that may be production. Each is judged by the questions of all: `env == "demo"` rules out "production". */
export function productionRuns(given: readonly Run[]): Set<Run> {
  const runs = given.filter(({ ignoresValues }) => !ignoresValues);
  const all = runs.flatMap(({ decisions }) => decisions.made).filter(({ condition }) => condition.kind !== 'unknown');
  const questions = uniqueBy(all, (question) => questionKey(question) + JSON.stringify(question.condition));
  let likely = runs.filter(({ decisions }) =>
    mayBeProduction(
      questions.flatMap((question) => {
        const answer = decisions.implied(question);
        return answer === undefined ? [] : conditionOf(question, answer);
      }),
    ),
  );
  // A variable's name decides only what the tests themselves leave open.
  for (const name of new Set(likely.flatMap(({ flags }) => [...flags.keys()]))) {
    const withValue = (value: boolean): Run[] => likely.filter(({ flags }) => flags.get(name)?.value === value);
    const [on, off] = [withValue(true), withValue(false)];
    if (on.length === 0 || off.length === 0 || restsOnData(name, on, off)) continue;
    const others = new Set(flagInProduction({ name }) ? off : on);
    likely = likely.filter((run) => !others.has(run));
  }
  return new Set(likely.length > 0 ? likely : runs);
}
