import { runChecks, type CheckOptions, type Problem } from '../checks/run';
import { proveSame } from '../matching/compare';
import type { Model } from '../matching/model';
import { ignoresIn } from '../syntax/comments';
import { assertRewritable, assertSame, rewritten } from './rewriting';

/** One fix can make room for another, as when a group is down to its last rule. */
const mostPasses = 10;

export const deadRuleCodes = ['unreachable-rule', 'redundant-rule'];

export function safelyFixable({ document }: Model, problems: readonly Problem[], codes?: readonly string[]): Problem[] {
  // Without its line, an ignore comment would speak for the next one.
  const { lines } = ignoresIn(document);
  return problems.filter(
    ({ code, line, finding }) => finding.safeFix && !lines.has(line) && (!codes || codes.includes(code)),
  );
}

/** Applies safe fixes until none is left, then proves that no verdict changed. Refuses rather than guess. */
export function fixAll(
  original: Model,
  { severities, onFault }: CheckOptions = {},
  codes?: readonly string[],
): { model: Model; fixed: number } {
  assertRewritable(original);
  let model = original;
  let fixed = 0;
  for (let pass = 0; pass < mostPasses; pass++) {
    const problems = safelyFixable(model, runChecks(model, { severities, onFault }), codes);
    if (problems.length === 0) break;
    model = rewritten(
      model,
      problems.flatMap(({ finding }) => finding.safeFix?.().edits ?? []),
    );
    fixed += problems.length;
  }
  if (fixed > 0) assertSame(proveSame(original, model));
  return { model, fixed };
}
