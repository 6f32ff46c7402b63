import * as vscode from 'vscode';
import { clientCommands } from '../../../server/src/protocol/names';
import { logProgress, type CheckedLogs } from '../../../server/src/protocol/traffic';
import { isOwn, nameOf, robotsSelector } from '../documents';
import type { Parts } from '../parts';
import { withCancellableProgress } from '../progress';
import type { Report, Topic } from '../reports';
import { LogCheck } from './log-check';
import { ruleHover } from './rule-hovers';

const command = 'robotsTxt.checkLog';

function reportOn(document: vscode.TextDocument, result: CheckedLogs | { refusal: string }): Report {
  if ('refusal' in result) return result;
  const given = { uri: document.uri.toString() };
  const offersPolicy = isOwn(document) && result.traffic.crawlers.some(({ isOpenToAi }) => isOpenToAi);
  const button = offersPolicy ? { title: 'Set an AI policy…', command: clientCommands.setPolicy, given } : undefined;
  return { markdown: result.markdown, button };
}

export function register({ server, files, reports }: Parts): vscode.Disposable {
  const checks = new Map<string, LogCheck>();
  const reporters = new Map<string, (message: string) => void>();
  let hovers: vscode.Disposable | undefined;

  async function checkLog(document: vscode.TextDocument, { again }: { again?: boolean }): Promise<void> {
    const uri = document.uri.toString();
    const title = `Check ${nameOf(document)} against access logs`;
    const logs = again ? checks.get(uri)?.logs : await vscode.window.showOpenDialog({ title, canSelectMany: true });
    if (!logs?.length) return;
    const check = new LogCheck(server, logs);
    checks.set(uri, check);
    hovers ??= vscode.languages.registerHoverProvider(robotsSelector, {
      provideHover: (hovered, { line }, token) => ruleHover(checks.get(hovered.uri.toString()), hovered, line, token),
    });
    const topic: Topic = {
      title: 'Traffic',
      document,
      again: { title: 'Check the same logs again', command, given: { uri, again: true } },
      remake: async (now, token) => reportOn(now, await check.current(now, token)),
    };
    await reports.make(topic, `Reading ${check.name}…`, () =>
      withCancellableProgress(`Checking ${nameOf(document)}`, async (token, showProgress) => {
        reporters.set(uri, showProgress);
        return reportOn(document, await check.read(document, token));
      }),
    );
  }

  return vscode.Disposable.from(
    { dispose: () => void hovers?.dispose() },
    server.on(logProgress, ({ textDocument, message }) => reporters.get(textDocument.uri)?.(message)),
    files.command(command, checkLog),
  );
}
