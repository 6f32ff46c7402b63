import type { Connection } from 'vscode-languageserver';
import { diff, removeDeadRules as removalRequest } from '../../protocol/changes';
import type { Analysis } from '../../service/analysis';
import { compareSources, describe, earlierVersion, summarise } from '../../service/changes';
import { configuredLike } from '../../service/live';
import { fetchAnalysis } from '../../service/loading';
import type { OpenFile } from '../../service/open-file';
import { removeDeadRules } from '../../service/rewriting';
import { describeWeighed, listInEditor, summariseWeighed, weigh } from '../../service/weighed-changes';
import { markdown, paragraphs } from '../../support/markup';
import { Refusal } from '../../support/refusal';
import { orRefusing, pauseFor } from '../handler';
import type { Workspace } from '../workspace';
import { testerRows } from './tester';

export function handleChanges(connection: Connection, workspace: Workspace): void {
  /** The live file that each open file was last compared with. It goes when the file is closed. */
  const fetched = new WeakMap<OpenFile, { url: string; live: Analysis }>();
  async function liveFor(uri: string, own: Analysis, url: string, isFetched = false): Promise<Analysis> {
    const file = workspace.file(uri);
    if (file && !isFetched)
      fetched.set(file, { url, live: (await fetchAnalysis(workspace.host, own.setting.config, url)).analysis });
    const last = file && fetched.get(file);
    if (last?.url !== url) throw new Refusal('The live file is no longer at hand. Run "Compare with live site" again.');
    return configuredLike(own, last.live);
  }

  connection.onRequest(
    removalRequest,
    orRefusing(workspace, (analysis) => {
      const { edits, fixed, kept } = removeDeadRules(analysis);
      return { edits, fixed, kept };
    }),
  );
  connection.onRequest(
    diff,
    orRefusing(workspace, async (analysis, params, token) => {
      const { before, beforeName } = params;
      const earlier =
        'url' in before
          ? await liveFor(params.textDocument.uri, analysis, before.url, before.isFetched)
          : earlierVersion(analysis, before.text);
      const comparison = compareSources(earlier, analysis);
      const list = listInEditor(analysis, testerRows(workspace, params));
      const weighed = list && (await weigh(comparison, list, pauseFor(token)));
      return {
        summary: weighed ? summariseWeighed(weighed) : summarise(comparison),
        markdown: paragraphs(
          `# Changes since ${markdown.text(beforeName)}`,
          weighed ? describeWeighed(weighed, markdown) : describe(comparison, markdown),
        ),
      };
    }),
  );
}
