import * as vscode from 'vscode';
import { withoutLinks } from '../../server/src/protocol/names';

/** Long work, with a notification that can cancel it. Undefined if the user or `stop` did. */
export async function withCancellableProgress<Result>(
  title: string,
  work: (token: vscode.CancellationToken, report: (message: string) => void) => Promise<Result>,
  stop = new vscode.CancellationTokenSource(),
): Promise<Result | undefined> {
  const options = { location: vscode.ProgressLocation.Notification, title: withoutLinks(title), cancellable: true };
  const { token } = stop;
  return vscode.window.withProgress(options, async (progress, button) => {
    button.onCancellationRequested(() => stop.cancel());
    try {
      const result = await work(token, (message) => progress.report({ message: withoutLinks(message) }));
      return token.isCancellationRequested ? undefined : result;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  });
}
