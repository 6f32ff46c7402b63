import { isData, mayBeProduction, type Condition } from '../../environment';
import { Choice, leavesOf } from '../values/choices';
import { isTrue, meaningOf, meanings } from '../values/questions';
import { type Import, type Value, valueFrom } from '../values/values';
import type { CallSite } from './run';

/** `NODE_ENV === 'prod'` may never hold, whatever the test is called. */
function isDoubtfulSpelling(test: Condition): boolean {
  return (
    test.kind === 'equals' &&
    /\b(?:NODE_ENV|MODE)$/.test(test.name) &&
    mayBeProduction([test]) &&
    mayBeProduction([{ kind: 'not', operand: test }])
  );
}

/** `const { isLive } = await loadSite()` is still the record's word. An address means the same wherever it comes from. */
function isAboutRecord(test: Condition): boolean {
  return 'name' in test && isData(test) && !('value' in test && test.value.includes('.'));
}

/**
 * In `const isProduction = host === 'example.com'` and in `host === PRODUCTION_HOST`, only a name says which side is
 * production, so the test gets that meaning. Where the test says it too, the test is believed.
 */
export function withMeaningOfName(name: string, value: Value, site: CallSite): Value {
  const { run } = site;
  const top = run.narrow(value);
  if (!(top instanceof Choice) && top.kind !== 'unknown') return value;
  const leaves = leavesOf(top);
  const isBoolean = leaves.every((leaf) => leaf.kind === 'primitive' && typeof leaf.value === 'boolean');
  // `const preview = await getSettings()` is no test.
  if (!isBoolean && !(/^is/i.test(name) && leaves.every(({ kind }) => kind === 'unknown' || kind === 'primitive')))
    return value;
  const flag = { kind: 'flag', name: name.replace(/_?(?:url|origin|hostname)$/i, '') } as const;
  if (mayBeProduction([flag]) && mayBeProduction([{ kind: 'not', operand: flag }])) return value;
  const depth = run.answers.length;
  const inProduction = new Set<boolean>();
  const needs: Import[] = [];
  const tests = new Set<Condition>();
  run.each(run.truth(top), (truth) => {
    if (mayBeProduction(run.answers.map(meaningOf))) inProduction.add(truth);
    for (const { question } of run.answers.slice(depth)) tests.add(question.meaning);
    needs.push(...run.answers.flatMap(({ question }) => question.needs));
  });
  const saysNothing = (test: Condition): boolean => isDoubtfulSpelling(test) || isAboutRecord(test);
  if (inProduction.size < 2 || [...tests].some(saysNothing)) return value;
  // The same name for the same test is the same question.
  const key = `${site.label} ${top instanceof Choice ? JSON.stringify([top.question.subject, top.question.test]) : top.key}`;
  const named = { ...run.fresh(site), key, needs };
  meanings.set(named, flag);
  return isBoolean ? run.each(isTrue(named), (truth) => valueFrom(truth)) : named;
}
