import type { Crawler } from '../crawlers/crawler';
import { parseAgents } from '../crawlers/typed-names';
import { explainUrl, type UrlQuestion } from '../features/verdicts/explain';
import { fileCaveats, Judge } from '../features/verdicts/judge';
import { resultOf, resultOfPurpose } from '../features/verdicts/test-urls';
import type { UrlResult } from '../protocol/verdicts';
import { attempt, Refusal } from '../support/refusal';
import { parseRequest } from '../support/urls';
import { showHoles } from '../syntax/holes';
import { contentOf } from '../syntax/line';
import { readingNamed } from '../syntax/readings';
import type { Analysis } from './analysis';

export interface Asked {
  /** By default, those of the configuration. */
  agents?: readonly string[];
  reading?: string;
}

/** Refuses a name that is probably a slip. */
export function crawlersFor({ setting: { config } }: Analysis, { agents = config.agents, reading }: Asked): Crawler[] {
  const forced = reading === undefined ? undefined : readingNamed(reading);
  if (agents.length === 0) throw new Refusal('Name at least one crawler.');
  return parseAgents(config.catalogue, agents, forced);
}

/** For one URL after another. A name that is probably a slip gets no verdicts. */
export function testerFor(analysis: Analysis, agent: string, reading?: string): (url: string) => UrlResult {
  const crawlers = attempt(() => crawlersFor(analysis, { agents: [agent], reading }));
  if (crawlers instanceof Refusal) return (url) => ({ url, agent, allowed: null, line: null, error: crawlers.message });
  const file = analysis.file();
  const judges = crawlers.map((crawler) => new Judge(file.model, crawler));
  const [only, second] = judges;
  if (only && !second) return (url) => resultOf(file, only, url, parseRequest(url));
  return (url) =>
    resultOfPurpose(
      url,
      agent,
      judges.map((judge) => resultOf(file, judge, url, parseRequest(url))),
    );
}

/** `groupLine` is the source's line of a group whose crawlers come first. */
export function explain(analysis: Analysis, { groupLine, ...question }: UrlQuestion): ReturnType<typeof explainUrl> {
  const file = analysis.file();
  const group = file.model.document.outline.groups.find(({ agents }) => agents[0].line.sourceLine === groupLine);
  return explainUrl(file, { ...question, groupLine: group?.start });
}

/** The rule that a result's `line` stands for, as it is served. Where one line of code gives several, that line. */
export function ruleTextAt({ main, source }: Analysis, sourceLine: number): string {
  const { document } = main.model;
  if (source.kind === 'plain') return contentOf(document.line(sourceLine));
  const rules = document.lines.filter((line) => line.sourceLine === sourceLine && document.outline.ruleAt(line.number));
  return rules.length === 1 && rules[0]
    ? showHoles(contentOf(rules[0]))
    : (source.text.split(/\r\n?|\n/)[sourceLine]?.trim() ?? '');
}

/** What a reader of any answer about this source must be told. */
export function notesOn({ main, setting, siteFacts: { httpProblem } }: Analysis): string[] {
  const aboutText = httpProblem && !httpProblem.hasRules ? [] : fileCaveats(main.model);
  return [...(setting.notes ?? []), ...(httpProblem ? [httpProblem.meaning] : []), ...aboutText];
}

/** The site's status decided, since it served no file. */
export function servedNoFile({ siteFacts: { httpProblem } }: Analysis): boolean {
  return httpProblem?.hasRules === false;
}
