import { crawlersInUse } from '../crawlers/purposes';
import { bestKnownFirst } from '../crawlers/well-known';
import { proveSame } from '../matching/compare';
import type { Model } from '../matching/model';
import { planPolicy } from '../planning/policy';
import type { Policy, PolicyPlan } from '../protocol/policy';
import { attempt, Refusal } from '../support/refusal';
import type { Analysis } from './analysis';
import { forerunnersOf } from './planned-edits';
import { assertEditable, rewriteTo } from './rewriting';
import { editSource } from './source-edits';

export { allowablePurposes, policyChoices, policyPurposes } from '../planning/policies/purposes';

/** Whether a rendering now tells every crawler what the policy would have made it tell. */
function followsPolicy(before: Model, after: Model, policy: Policy): boolean {
  const plan = attempt(() => planPolicy(before, policy));
  return !(plan instanceof Refusal) && proveSame(before.withText(plan.text), after) === 'same';
}

/** Text that branches share may do something else in each, so each is proven. One for staging may also stay as it is. */
function isBorneOut(before: Analysis, after: Analysis, policy: Policy): boolean {
  return after.renderings.every(({ model }) => {
    const mayStay = !after.production.some((rendering) => rendering.model === model);
    return forerunnersOf(model, before).some(
      (old) => (mayStay && proveSame(old, model) === 'same') || followsPolicy(old, model, policy),
    );
  });
}

export function planPolicyFor(analysis: Analysis, policy: Policy): PolicyPlan {
  assertEditable(analysis);
  if (analysis.source.kind === 'plain') return planPolicy(analysis.main.model, policy);
  const steps: PolicyPlan[] = [];
  let current: Analysis | undefined = analysis;
  for (let at = 0; current?.production[at]; at++) {
    const rendering: Analysis['main'] = current.production[at] ?? current.main;
    const plan = planPolicy(rendering.model, policy);
    const edit: ReturnType<typeof editSource> = editSource(current, rendering, plan.edits);
    steps.push({ ...plan, edits: edit?.edits ?? [] });
    if (plan.edits.length > 0) current = edit?.after;
  }
  const edited = steps.filter(({ edits }) => edits.length > 0);
  const [plan] = [...edited, ...steps];
  if (!plan || !current || !isBorneOut(analysis, current, policy))
    throw new Refusal(
      'This policy cannot be written into the literal text of this file so that it holds in every branch. Run it on the text that "render" prints, and copy the new lines in by hand.',
    );
  const { text } = current.source;
  const costs = [...new Set(steps.flatMap((step) => step.costs))];
  return { ...plan, costs, text, edits: edited.length > 1 ? rewriteTo(analysis, text).edits : plan.edits };
}

/** The tokens that a policy could make an exception for, the best known first. */
export function tokensCoveredBy({ main }: Analysis, { block, allow }: Policy): { token: string; operator: string }[] {
  return bestKnownFirst(crawlersInUse(main.model.catalogue, [...block, ...allow])).map(({ name, profile }) => ({
    token: name,
    operator: profile?.operator ?? '',
  }));
}
