import * as vscode from 'vscode';
import { diff } from '../../server/src/protocol/changes';
import { clientCommands, withoutIcons } from '../../server/src/protocol/names';
import { lastCommitName } from './baseline';
import { identify, isOwn, isRobots } from './documents';
import { isRefusal } from './messages';
import type { Parts } from './parts';
import type { Report } from './reports';

const normalised = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

async function lensFor(
  { server, baselines, testerLists }: Parts,
  document: vscode.TextDocument,
  token: vscode.CancellationToken,
): Promise<vscode.CodeLens[]> {
  const isWanted =
    isRobots(document) && isOwn(document) && vscode.workspace.getConfiguration('robotsTxt', document).get('diffLens');
  const baseline = isWanted ? await baselines.of(document) : undefined;
  if (!baseline || normalised(baseline.text) === normalised(document.getText())) return [];
  await testerLists.send(document).catch(() => undefined);
  const request = { ...identify(document), before: { text: baseline.text }, beforeName: baseline.name };
  const result = await server.ask(diff, request, token).catch(() => undefined);
  if (!result || 'refusal' in result) return [];
  const command = {
    title: `Changed${baseline.name === lastCommitName ? '' : ` since ${baseline.name}`}: ${withoutIcons(result.summary)}`,
    tooltip: `Since ${baseline.name}: ${result.summary}`,
    command: 'robotsTxt.showChanges',
    arguments: [{ uri: document.uri.toString() }],
  };
  return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)];
}

async function changesIn({ server, baselines, testerLists }: Parts, document: vscode.TextDocument): Promise<Report> {
  const baseline = await baselines.of(document);
  if (!baseline)
    return { refusal: 'This file has no commit and has never been saved, so there is nothing to compare it with.' };
  await testerLists.send(document);
  return server.ask(diff, { ...identify(document), before: { text: baseline.text }, beforeName: baseline.name });
}

/** Who gains or loses what by the changes that are not yet committed: a lens above the first line, and a report. */
export function register(parts: Parts): vscode.Disposable {
  const { server, files, reports, baselines, testerLists } = parts;
  const showChanges = async (document: vscode.TextDocument): Promise<void> => {
    const result = await changesIn(parts, document);
    if (!isRefusal(result)) await reports.show(document, 'Changes', result.markdown, (now) => changesIn(parts, now));
  };

  server.rewriteLenses(async (document, lenses, token) => {
    const own = await lensFor(parts, document, token);
    // Beside the tester the first row has no room for all three, and whom the group covers is also in its hover.
    const givesWay = ({ range, command }: vscode.CodeLens): boolean =>
      own.length > 0 && range.start.line === 0 && command?.command === clientCommands.showAccess;
    return [...lenses.filter((lens) => !givesWay(lens)), ...own];
  });
  return vscode.Disposable.from(
    files.command('robotsTxt.showChanges', showChanges, { own: true }),
    baselines.onDidChange(() => server.refreshLenses()),
    testerLists.onDidChange(() => server.refreshLenses()),
  );
}
