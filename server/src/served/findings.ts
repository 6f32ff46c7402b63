import { allChecks } from '../checks/all';
import { messageOf, type Check, type Finding } from '../checks/check';
import { runChecks, type CheckOptions } from '../checks/run';
import type { Range } from '../protocol/text';
import { groupBy, memoized } from '../support/collections';
import { clip } from '../support/wording';
import { ignoresIn } from '../syntax/comments';
import { rangeOn } from '../syntax/editing/edits';
import { MappedRendering, type ParsedRendering } from './rendering';
import type { Setting } from './setting';

/** A finding of one rendering, and where it stands in the source. */
export interface PlacedFinding {
  finding: Finding;
  rendering: ParsedRendering;
  range: Range;
}

/** The same finding at the same place, from each rendering that has it. */
type Same = [PlacedFinding, ...PlacedFinding[]];

/** How a line is written is a mistake wherever it is served. What it does matters only in production. */
const spellingChecks: readonly Check[] = allChecks.filter(({ stage }) => stage === 'file' || stage === 'line');

/** A rule is not called useless while another environment needs it, so these run outside production too. */
const checksOutsideProduction = allChecks.filter((check) => spellingChecks.includes(check) || check.findsDeadRules);

/** The finding, with the cause where its line in the source does not show it. */
function explained(placed: PlacedFinding, isEverywhere: boolean): PlacedFinding {
  const { finding, rendering, range } = placed;
  const { document, condition } = rendering.model;
  const { ifBreakIsNotServed, mustHoldIn } = finding.check;
  const lineStart = rendering.toSource(rangeOn(document.line(finding.line), 0, finding.range.start.character)).start;
  const cause =
    (lineStart.line !== range.start.line && ifBreakIsNotServed) ||
    (mustHoldIn === 'any branch' && !isEverywhere && condition && `This happens when ${clip(condition, 80)}.`);
  return cause ? { ...placed, finding: { ...finding, message: `${messageOf(finding)} ${cause}` } } : placed;
}

/** Each finding once, if it is true of the source and not only of one branch. */
function merged(all: PlacedFinding[], renderings: ParsedRendering[], production: ParsedRendering[]): PlacedFinding[] {
  const isEverywhere = (same: Same, among = production): boolean =>
    among.every((each) => !each.serves(same[0].range.start) || same.some(({ rendering }) => rendering === each));
  const isInEveryBranch = memoized((check: Check) =>
    production.every((each) => all.some(({ finding, rendering }) => finding.check === check && rendering === each)),
  );
  const isTrueOfSource = (same: Same): boolean => {
    const [{ finding, rendering }] = same;
    const { check } = finding;
    if (check.findsDeadRules) return production.includes(rendering) && isEverywhere(same, renderings);
    if (check.mustHoldIn === 'first branch') return same.some((each) => each.rendering === renderings[0]);
    if (spellingChecks.includes(check) && !finding.isFaded) return true;
    if (check.mustHoldIn === 'every branch') return isInEveryBranch(check);
    return check.mustHoldIn === 'any branch' || isEverywhere(same);
  };
  const byPlace = groupBy(all, ({ finding, range: { start } }) => `${finding.code} ${start.line} ${start.character}`);
  return [...byPlace.values()]
    .filter(isTrueOfSource)
    .map((same) => explained(same[0], isEverywhere(same)))
    .sort((one, other) => one.range.start.line - other.range.start.line);
}

/** In the order of the source. `ignored` has, by source line, the codes that the source's own comments ignore. */
export function findingsIn(
  parsed: readonly ParsedRendering[],
  ignored: ReadonlyMap<number, string[]>,
  { config, siteFacts, onFault }: Setting,
): PlacedFinding[] {
  const options: CheckOptions = {
    siteFacts,
    severities: config.checks,
    onFault,
    ignoredInFile: [...new Set(parsed.flatMap(({ model }) => [...ignoresIn(model.document).file]))],
    ignoredAt: ignored.size > 0 ? ({ sourceLine }) => ignored.get(sourceLine) ?? [] : undefined,
  };
  const renderings = parsed.filter(({ isUnlikely }, at) => !isUnlikely || at === 0);
  const production = renderings.filter(({ mayBeProduction }, at) => mayBeProduction || at === 0);
  const all = renderings.flatMap((rendering) =>
    runChecks(rendering.model, options, production.includes(rendering) ? allChecks : checksOutsideProduction).map(
      (finding) => ({ finding, rendering, range: rendering.toSource(finding.range) }),
    ),
  );
  return parsed[0] instanceof MappedRendering ? merged(all, renderings, production) : all;
}
