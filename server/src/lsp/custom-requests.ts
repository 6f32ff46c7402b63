import type { CancellationToken, Connection } from 'vscode-languageserver';
import { parseVisitor } from '../crawlers/visitor';
import { accessReport } from '../features/access';
import { csvHeader, csvRows } from '../features/csv';
import { answerAtCursor } from '../features/cursor';
import { diff } from '../features/diff';
import { describeDiff, summariseDiff } from '../features/diff-report';
import { explainUrl } from '../features/explain';
import { deadRuleCodes } from '../features/fix-all';
import { fileCaveats } from '../features/judge';
import { markdown, paragraphs } from '../features/markup';
import { planPolicy, policyChoices } from '../features/policy';
import { visitorsAskedFor } from '../features/subject';
import { testUrls, urlGrid } from '../features/test-urls';
import type { Model } from '../matching/model';
import * as protocol from '../protocol';
import { fetchLive } from '../site/live';
import { knownSite } from '../site/surroundings';
import { readingNamed } from '../syntax/readings';
import { Refusal } from '../syntax/refusal';
import { safeEdits } from './code-actions';
import { orFailing, orRefusing, quietly } from './handler';
import type { OpenFile } from './open-file';
import { pauseFor } from './pacing';
import type { Workspace } from './workspace';

function isListOfText(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

const baselines = new WeakMap<OpenFile, Model>();

/** The lens compares every version with the same text, which is parsed once. */
function baselineOf(file: OpenFile, text: string): Model {
  const known = baselines.get(file);
  const baseline = known?.document.text === text ? known : file.subject.model.withText(text);
  baselines.set(file, baseline);
  return baseline;
}

export function handleCustomRequests(connection: Connection, workspace: Workspace): void {
  const { host } = workspace.services;
  const on = <Params, Result>(
    { method }: protocol.Message<Params, Result>,
    handler: NoInfer<(params: Params, token: CancellationToken) => Result | Promise<Result>>,
  ): void =>
    void connection.onRequest(method, (params: Params, token: CancellationToken): unknown => handler(params, token));

  on(
    protocol.testUrls,
    orFailing(workspace, async ({ subject }, { urls, agents = subject.settings.agents, reading }, token) => {
      if (!isListOfText(urls) || !isListOfText(agents))
        throw new Refusal('"urls" and "agents" must be lists of strings.');
      const forced = reading && readingNamed(reading);
      const visitors = agents.map((agent) => parseVisitor(agent, forced));
      return { results: await testUrls(subject, urls, visitors, pauseFor(token)) };
    }),
  );
  on(
    protocol.explainUrl,
    orFailing(workspace, ({ subject }, params) => explainUrl(subject, params)),
  );
  on(
    protocol.urlGrid,
    orFailing(workspace, ({ subject }, { urls, agents }, token) => urlGrid(subject, urls, agents, pauseFor(token))),
  );
  on(
    protocol.urlCsv,
    orFailing(
      workspace,
      async ({ subject }, { urls, agents }, token) =>
        csvHeader + csvRows(await testUrls(subject, urls, visitorsAskedFor(subject, agents).visitors, pauseFor(token))),
    ),
  );
  on(
    protocol.cursor,
    quietly(
      workspace,
      ({ subject }, { position, foreignLine }) => answerAtCursor(subject, position, foreignLine) ?? null,
    ),
  );
  on(
    protocol.access,
    quietly(workspace, ({ subject }) => accessReport(subject.model)),
  );
  on(
    protocol.knownSite,
    quietly(workspace, ({ subject }) => knownSite(subject.model.document, subject.surroundings) ?? null),
  );
  on(protocol.policyChoices, () => policyChoices);
  on(
    protocol.planPolicy,
    orRefusing(workspace, ({ subject }, { policy }) => planPolicy(subject.model, policy)),
  );
  on(
    protocol.removeDeadRules,
    orRefusing(workspace, (file) => safeEdits(file, deadRuleCodes)),
  );

  on(
    protocol.diff,
    orRefusing(workspace, async (file, { before, beforeName }) => {
      const live = 'url' in before ? await fetchLive(host, before.url) : undefined;
      const { model } = file.subject;
      const earlier = live?.model ?? baselineOf(file, 'text' in before ? before.text : '');
      const result = diff(earlier, model);
      const notes = [...(live?.trouble ? [live.trouble.meaning] : []), ...fileCaveats(model)];
      return {
        summary: summariseDiff(result),

        markdown: paragraphs(`# Changes since ${markdown.text(beforeName)}`, describeDiff(result, notes, markdown)),
      };
    }),
  );
  on(protocol.fetchLive, async ({ url }) => {
    try {
      const { origin, model, trouble } = await fetchLive(host, url);
      return { origin, text: model.document.text, meaning: trouble?.meaning };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: error.message };
      throw error;
    }
  });
}
