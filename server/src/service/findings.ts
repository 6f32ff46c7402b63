import { allChecks } from '../checks/all';
import type { Finding } from '../checks/check';
import { runChecks, type CheckOptions } from '../checks/run';
import { deadRuleCodes } from '../features/rewriting/fix-all';
import type { Range } from '../protocol/text';
import { generatorKindOf } from '../sources/generators/names';
import { ignoredByLine } from '../sources/source-comments';
import { groupBy, oncePer } from '../support/collections';
import { Positions } from '../support/positions';
import { clip } from '../support/wording';
import { ignoresIn } from '../syntax/comments';
import { rangeOn } from '../syntax/editing/edits';
import type { Analysis } from './analysis';
import type { ParsedRendering } from './parsed-rendering';

/** A finding of one rendering, and where it stands in the source. */
export interface PlacedFinding {
  finding: Finding;
  rendering: ParsedRendering;
  range: Range;
}

/** How a line is written is a mistake wherever it is served. What it does matters only in production. */
const spellingCodes = new Set(
  allChecks.flatMap(({ stage, code }) => (stage === 'file' || stage === 'line' ? code : [])),
);

/** A rule is not called useless while another environment needs it, so these run outside production too. */
const checksOutsideProduction = allChecks.filter(({ code }) => spellingCodes.has(code) || deadRuleCodes.includes(code));

const closedSite = 'blocks-everything';

/** A branch that is left out can take a group's only rule with it. That is a mistake even if other branches are sound. */
const joinedGroups = 'merged-groups';

/** The finding, with the cause where its line in the source does not show it. */
function explained(placed: PlacedFinding, isEverywhere: boolean): PlacedFinding {
  const { finding, rendering, range } = placed;
  const { document, served } = rendering.model;
  const lineStart = rendering.toSource(rangeOn(document.line(finding.line), 0, finding.range.start.character)).start;
  const cause =
    finding.code === 'joined-lines' && lineStart.line !== range.start.line
      ? 'No line break is served between them.'
      : finding.code === joinedGroups && !isEverywhere && served.condition
        ? `This happens when ${clip(served.condition, 80)}.`
        : undefined;
  return cause ? { ...placed, finding: { ...finding, message: `${finding.message} ${cause}` } } : placed;
}

export const checkOptionsOf = oncePer(({ source, setting, siteFacts, renderings }: Analysis): CheckOptions => {
  const options = { siteFacts, severities: setting.config.checks, onFault: setting.onFault };
  if (source.kind === 'plain') return options;
  const byLine = ignoredByLine(source, new Positions(source.text));
  const inFile = new Set(renderings.flatMap(({ model }) => [...ignoresIn(model.document).file]));
  // next-sitemap always prints a Host line, and no option leaves it out.
  if (generatorKindOf(setting.origin.path ?? '') === 'next-sitemap') inFile.add('unsupported-field');
  return { ...options, ignoredInFile: [...inFile], ignoredAt: ({ sourceLine }) => byLine.get(sourceLine) ?? [] };
});

/** Each finding once, however many renderings have it, in the order of the source. */
export const findingsOf = oncePer((analysis: Analysis): PlacedFinding[] => {
  const renderings = analysis.renderings.filter((each) => !each.isUnlikely || each === analysis.main);
  const production = analysis.production.filter((each) => renderings.includes(each));
  const all = renderings.flatMap((rendering) =>
    runChecks(
      rendering.model,
      checkOptionsOf(analysis),
      production.includes(rendering) ? allChecks : checksOutsideProduction,
    ).map((finding) => ({ finding, rendering, range: rendering.toSource(finding.range) })),
  );
  if (analysis.source.kind === 'plain') return all;

  const closed = new Set(all.flatMap(({ finding, rendering }) => (finding.code === closedSite ? rendering : [])));
  const isEverywhere = (same: [PlacedFinding, ...PlacedFinding[]], among = production): boolean =>
    among.every((each) => !each.serves(same[0].range.start) || same.some(({ rendering }) => rendering === each));
  const isTrueOfSource = (same: [PlacedFinding, ...PlacedFinding[]]): boolean => {
    const [{ finding, rendering }] = same;
    if (deadRuleCodes.includes(finding.code)) return production.includes(rendering) && isEverywhere(same, renderings);
    if (spellingCodes.has(finding.code) && !finding.isFaded) return true;
    // A branch that closes the site is there on purpose, unless production takes it whatever happens.
    if (finding.code === closedSite) return production.every((each) => closed.has(each));
    return finding.code === joinedGroups || isEverywhere(same);
  };
  const byPlace = groupBy(all, ({ finding, range: { start } }) => `${finding.code} ${start.line} ${start.character}`);
  return [...byPlace.values()]
    .filter(isTrueOfSource)
    .map((same) => explained(same[0], isEverywhere(same)))
    .sort((one, other) => one.range.start.line - other.range.start.line);
});
