import { listCrawlers, type Crawler } from '../../crawlers/crawler';
import { bestKnownFirst } from '../../crawlers/well-known';
import { evaluate } from '../../matching/expectations';
import { otherSiteNote } from '../../site/site-facts';
import { clip, count, lineLabel, number, verdictWord } from '../../support/wording';
import { expectationsIn, type Expectation } from '../../syntax/comments';
import type { Group } from '../../syntax/groups';
import type { RobotsFile } from '../robots-file';
import { countOf, coverageOf } from './coverage';
import { answerFor } from './cursor';
import { probeOfComment } from './probe';

/** No lens depends on the cursor, so the rows that they take never move the text. Titles fit a narrow editor. */
export interface Lens {
  line: number;
  title: string;
  action?: 'showAccess' | 'testUrl';
  /** What `testUrl` starts with. */
  url?: string;
}

/** A lens row costs the editor a layout, and beyond this many nobody reads them. */
const mostLenses = 1_000;
const mostUrlLenses = 200;

function describeCoverage({ model }: RobotsFile, group: Group): string {
  if (group.agents.some(({ line }) => line.hole === 'value')) return 'Covers computed names';
  const { named, fallingBack, exempt } = coverageOf(model, group);
  if (exempt) {
    const [only, second] = [...exempt.withOwnGroup, ...exempt.withFallback];
    const total = countOf(exempt);
    if (!only) return 'Covers all that follow *';
    return `Covers all but ${second ? count(total, 'crawler') : `${clip(only.name, 14)} +${number(total - 1)}`}`;
  }
  if (named.length > 3) return `Covers ${count(named.length + fallingBack.length, 'crawler')}`;
  // A control token, such as __usage_ai-training, is no crawler that a reader would know.
  const isControl = ({ profile }: Crawler): number => Number(profile?.purpose === 'ai-control');
  const [first, ...others] = [...named.toSorted((one, other) => isControl(one) - isControl(other)), ...fallingBack];
  return `Covers ${clip(first?.name ?? 'no crawler', 18)}${others.length > 0 ? ` +${number(others.length)}` : ''}`;
}

const marks = { passes: '✓ Passes', fails: '✗ Fails', unreadable: '✗ Unreadable', unknown: '? Cannot tell' };

function describeExpectation({ model, siteFacts }: RobotsFile, expectation: Expectation): string {
  const { status, reason, proviso, rule, passing, failing } = evaluate(model, expectation, (origin) =>
    otherSiteNote(model.document, siteFacts, origin),
  );
  const { claim } = expectation;
  if (!claim || status === 'unreadable' || status === 'unknown') return `${marks[status]}: ${clip(reason)}`;
  const verdict = verdictWord(claim.allowed === (status === 'passes'));
  const ending = proviso ? `, ${proviso}` : '';
  if (passing.length + failing.length > 1) {
    const whom = failing.length > 0 ? listCrawlers(bestKnownFirst(failing), 2) : `all of ${claim.agent}`;
    return `${marks[status]}: ${verdict} for ${whom}${ending}`;
  }
  return `${marks[status]}: ${verdict} (${rule ? lineLabel(rule.line) : 'no rule'})${ending}`;
}

function urlLenses(file: RobotsFile): Lens[] {
  return file.model.document.unusualLines
    .filter((line) => line.comment >= 0 && line.text.includes('/'))
    .flatMap((line) => [probeOfComment(file, line) ?? []].flat().map((probe) => ({ line: line.number, probe })))
    .slice(0, mostUrlLenses)
    .flatMap(({ line, probe }) => {
      const answer = answerFor(file, probe);
      return 'url' in answer ? { line, title: answer.title, action: 'testUrl' as const, url: probe.url } : [];
    });
}

export function lensesOf(file: RobotsFile): Lens[] {
  const { document } = file.model;
  const groups = file.config.groupLens ? document.outline.groups.slice(0, mostLenses) : [];
  return [
    ...groups.flatMap((group): Lens[] => [
      { line: group.start, title: describeCoverage(file, group), action: 'showAccess' },
      { line: group.start, title: 'Test a URL…', action: 'testUrl' },
    ]),
    ...expectationsIn(document)
      .slice(0, mostLenses)
      .map((expectation) => ({ line: expectation.line.number, title: describeExpectation(file, expectation) })),
    ...urlLenses(file),
  ];
}
