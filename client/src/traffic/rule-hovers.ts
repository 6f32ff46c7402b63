import * as vscode from 'vscode';
import type { LogCheck } from './log-check';

const hoverOf = (...sentences: (string | false)[]): vscode.Hover =>
  new vscode.Hover(new vscode.MarkdownString().appendText(sentences.filter(Boolean).join(' ')));

/** Adds to a rule's hover how many requests it decides in the logs that were last checked. */
export async function ruleHover(
  check: LogCheck | undefined,
  document: vscode.TextDocument,
  line: number,
  token: vscode.CancellationToken,
): Promise<vscode.Hover | undefined> {
  if (!check?.hasBeenRead) return undefined;
  const result = await check.current(document, token);
  if ('refusal' in result) return check.wasRule(document.lineAt(line).text) ? hoverOf(result.refusal) : undefined;
  const requests = result.traffic.rules.find((rule) => rule.line === line)?.requests;
  if (requests === undefined) return undefined;
  const amount = requests === 0 ? 'no request' : `${requests.toLocaleString('en')} request${requests === 1 ? '' : 's'}`;
  return hoverOf(
    result.traffic.isIncomplete && 'Many lines could not be read, so this count may be too low.',
    `In ${check.name}, this rule decides ${amount} from known crawlers.`,
    requests === 0 && 'It may be unused, or crawlers may be obeying it.',
  );
}
