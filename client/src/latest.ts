import * as vscode from 'vscode';

/** Runs work of which only the latest matters: starting again cancels the one before. */
export class Latest implements vscode.Disposable {
  private source: vscode.CancellationTokenSource | undefined;

  constructor(private readonly onFault: (error: unknown) => void) {}

  async run(work: (token: vscode.CancellationToken) => Promise<void>, afterMs = 0): Promise<void> {
    this.dispose();
    const { token } = (this.source = new vscode.CancellationTokenSource());
    if (afterMs > 0) await new Promise((resolve) => setTimeout(resolve, afterMs));
    try {
      if (!token.isCancellationRequested) await work(token);
    } catch (error) {
      if (!token.isCancellationRequested) this.onFault(error);
    }
  }

  dispose(): void {
    this.source?.cancel();
  }
}
