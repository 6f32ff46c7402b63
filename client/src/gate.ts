import * as vscode from 'vscode';
import { isRobots, isRobotsTab, isServerExpected, isSitemap, mayEmbedRobots } from './documents';
import { Stores } from './tester/stores';

/** The parts of package.json that are read here. */
interface Manifest {
  contributes: { commands: { command: string }[]; languageModelTools: { name: string }[] };
}

/** The command behind the tools of agent mode. It takes a tool's name, its input and a cancellation token. */
export const runTool = 'robotsTxt.runTool';

function registerTool(name: string, open: () => Promise<void>): vscode.Disposable | undefined {
  // Editors built on VS Code may lack this part of its API.
  return (vscode.lm as Partial<typeof vscode.lm> | undefined)?.registerTool?.(name, {
    async invoke({ input }, token) {
      await open();
      const answer = await vscode.commands.executeCommand(runTool, name, input, token);
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(JSON.stringify(answer))]);
    },
  });
}

const isOurPanel = ({ input }: vscode.Tab): boolean =>
  input instanceof vscode.TabInputWebview && input.viewType.includes('robotsTxt.');

/**
 * Calls `load` once, when a file, a command, a tool or a restored panel needs the extension. Templates and generators have other
 * extensions' languages, so VS Code activates us for every language; until then, this is all that runs.
 */
export async function whenNeeded(
  { extension, subscriptions, globalStorageUri }: vscode.ExtensionContext,
  load: () => Promise<void>,
): Promise<void> {
  const isNeededFor = (document: vscode.TextDocument): boolean =>
    isRobots(document) || isSitemap(document) || mayEmbedRobots(document);
  const hasPanel = vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(isOurPanel));
  const { commands, languageModelTools } = (extension.packageJSON as Manifest).contributes;
  const waiting: vscode.Disposable[] = [];
  const stopWaiting = (): void => void vscode.Disposable.from(...waiting.splice(0)).dispose();
  let loading: Promise<void> | undefined;
  const open = (): Promise<void> => {
    stopWaiting();
    return (loading ??= load());
  };
  subscriptions.push(...languageModelTools.flatMap(({ name }) => registerTool(name, open) ?? []));
  if (hasPanel || isServerExpected() || vscode.workspace.textDocuments.some(isNeededFor)) return open();

  const standIn = ({ command }: { command: string }): vscode.Disposable =>
    vscode.commands.registerCommand(command, async (...given: unknown[]) => {
      await open();
      return vscode.commands.executeCommand(command, ...given);
    });
  waiting.push(
    // A robots file can be moved before one has been opened, and its list must follow.
    new Stores(globalStorageUri),
    // A tab opens before its file is read and its editor is drawn.
    vscode.window.tabGroups.onDidChangeTabs(({ opened }) => opened.some(isRobotsTab) && open()),
    vscode.workspace.onDidOpenTextDocument((document) => isNeededFor(document) && open()),
    vscode.workspace.onDidSaveTextDocument((document) => mayEmbedRobots(document) && open()),
    ...commands.map(standIn),
  );
  subscriptions.push({ dispose: stopWaiting });
}
