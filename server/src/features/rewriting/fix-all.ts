import type { Finding } from '../../checks/check';
import { runChecks, type CheckOptions } from '../../checks/run';
import { proveSame } from '../../matching/compare';
import type { Model } from '../../matching/model';
import { assertRewritable, assertSame, isRewritable, rewritten } from '../../matching/proof';

/** One fix can make room for another, as when a group is down to its last rule. */
const mostPasses = 10;

export const deadRuleCodes = ['unreachable-rule', 'redundant-rule'];

/** The findings that `fixAll` mends: whatever promises a fix must count these. */
export function safelyFixable(model: Model, findings: readonly Finding[], codes?: readonly string[]): Finding[] {
  if (!isRewritable(model)) return [];
  return findings.filter(({ code, safeFix }) => safeFix && (!codes || codes.includes(code)));
}

/** Applies safe fixes until none is left, then proves that every crawler is told the same. Refuses rather than guess. */
export function fixAll(
  original: Model,
  { severities, onFault }: CheckOptions = {},
  codes?: readonly string[],
): { model: Model; fixed: number } {
  assertRewritable(original);
  let model = original;
  let fixed = 0;
  for (let pass = 0; pass < mostPasses; pass++) {
    const findings = safelyFixable(model, runChecks(model, { severities, onFault }), codes);
    if (findings.length === 0) break;
    model = rewritten(
      model,
      findings.flatMap((finding) => finding.safeFix?.().edits ?? []),
    );
    fixed += findings.length;
  }
  if (fixed > 0) assertSame(proveSame(original, model));
  return { model, fixed };
}
