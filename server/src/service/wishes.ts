import { parseCrawlers } from '../crawlers/typed-names';
import { probeAt } from '../features/editing/probe';
import { servedVerdict } from '../matching/served-verdict';
import type { Plan } from '../planning/plan';
import { planWishes } from '../planning/plans';
import { expectedWishes, isMet, type Wish } from '../planning/wish';
import type { Position } from '../protocol/text';
import type { VerdictEdit, WishedVerdict } from '../protocol/wishes';
import { otherSiteNote } from '../site/site-facts';
import { uniqueBy } from '../support/collections';
import { attempt, Refusal } from '../support/refusal';
import { notUrlMessage, parseRequest } from '../support/urls';
import { expectationOn } from '../syntax/comments';
import type { Action } from './actions';
import type { Analysis } from './analysis';
import { editByPlan } from './planned-edits';
import { assertEditable } from './rewriting';

/** From the verdicts that a user wants to edits of the source. */

function pathOf({ main: { model }, siteFacts }: Analysis, url: string): string {
  const request = parseRequest(url);
  if (!request) throw new Refusal(notUrlMessage(url));
  const otherSite = otherSiteNote(model.document, siteFacts, request.origin);
  if (otherSite?.withholdsVerdict) throw new Refusal(otherSite.note);
  return request.path;
}

/** The plans, with edits of the source. In a template or a generator each is proven again on all of production. */
function plansFor(analysis: Analysis, wishes: readonly Wish[], onlyFirst = false): Plan[] {
  assertEditable(analysis);
  const { production, source } = analysis;
  const rendering = production.find(({ model }) => !wishes.every((wish) => isMet(model, wish)));
  if (!rendering) return planWishes(analysis.main.model, wishes);
  const plans = planWishes(rendering.model, wishes, { onlyFirst });
  if (source.kind === 'plain') return plans;
  const kept = [...wishes, ...expectedWishes(rendering.model).passing];
  const mapped = plans.flatMap((plan) => {
    const edit = editByPlan(analysis, rendering, plan);
    const holds = edit?.after.production.every(({ model }) => kept.every((wish) => isMet(model, wish)));
    return edit && holds ? { ...plan, edits: edit.edits } : [];
  });
  if (mapped.length === 0)
    throw new Refusal('No rule can be written into the literal text of this file so that it holds in every branch.');
  return mapped;
}

export function planVerdictsFor(analysis: Analysis, wanted: readonly WishedVerdict[]): VerdictEdit[] {
  const wishes = wanted.flatMap(({ agent, url, allowed }) => {
    const path = pathOf(analysis, url);
    return parseCrawlers(analysis.main.model.catalogue, agent).map((crawler) => ({ crawler, path, allowed }));
  });
  return plansFor(analysis, wishes).map(({ action, reach, effects, isExact, edits }) => ({
    action,
    reach,
    effects,
    isExact,
    edits,
  }));
}

/** A menu has room for the crawlers of this many groups. */
const mostGroups = 4;

/** Reverses the verdict on the URL at the cursor: every way for the first crawler, and the preferred way for others. */
export function verdictActionsAt(analysis: Analysis, inSource: Position): Action[] {
  const at = analysis.at(inSource);
  const probe = at && probeAt(at.file, at.position);
  // A rule's URL is only an example, and an expectation has fixes of its own.
  if (!probe || probe.from === 'example' || expectationOn(at.file.model.document.line(at.position.line))) return [];
  const { model } = analysis.main;
  const crawlers = uniqueBy(probe.crawlers, (crawler) =>
    String(model.rulesFor(crawler).groups.map(({ start }) => start)),
  );
  return crawlers.slice(0, mostGroups).flatMap((crawler, turn) => {
    const plans = attempt(() => {
      const wish = { crawler, path: pathOf(analysis, probe.url) };
      const { allowed } = servedVerdict(model, crawler, wish.path);
      const verb = allowed ? 'Block' : 'Allow';
      return (allowed === null ? [] : plansFor(analysis, [{ ...wish, allowed: !allowed }], turn > 0)).map(
        ({ isExact, reach, title, edits }) => ({ title: isExact ? `${verb} this URL, for ${reach}` : title, edits }),
      );
    });
    return plans instanceof Refusal ? [] : plans;
  });
}
