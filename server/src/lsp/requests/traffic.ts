import type { Connection } from 'vscode-languageserver';
import { checkLogs, logProgress, trafficBasis } from '../../protocol/traffic';
import { inputAt } from '../../service/lists';
import { basisOfTraffic, describeTraffic, trafficOf } from '../../service/traffic';
import { markdown } from '../../support/markup';
import { orRefusing, pauseFor } from '../handler';
import type { Workspace } from '../workspace';

export function handleTraffic(connection: Connection, workspace: Workspace): void {
  connection.onRequest(
    trafficBasis,
    orRefusing(workspace, (analysis) => ({ basis: basisOfTraffic(analysis) })),
  );
  connection.onRequest(
    checkLogs,
    orRefusing(workspace, async (analysis, { textDocument, logs }, token) => {
      const inputs = logs.map((uri) => inputAt(workspace.host, uri));
      const onProgress = (message: string): void =>
        void connection.sendNotification(logProgress, { textDocument, message });
      const traffic = await trafficOf(analysis, inputs, pauseFor(token), onProgress);
      return { traffic, markdown: describeTraffic(traffic, markdown), basis: basisOfTraffic(analysis) };
    }),
  );
}
