import * as vscode from 'vscode';

/** The few parts of the built-in Git extension's API that are used. */
interface Repository {
  rootUri: vscode.Uri;
  state: { HEAD?: { commit?: string }; onDidChange: vscode.Event<void> };
  show(ref: string, path: string): Promise<string>;
}

interface Git {
  getRepository(uri: vscode.Uri): Repository | null;
  onDidOpenRepository: vscode.Event<Repository>;
}

export interface Baseline {
  name: 'the last commit' | 'the saved file';
  text: string;
}

/** What a document is compared with: its text in the last commit, else on disk. */
export class Baselines implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly committed = new WeakMap<
    vscode.TextDocument,
    { commit: string; text: Promise<string | undefined> }
  >();
  private readonly watched = new Set<string>();
  private readonly subscriptions: vscode.Disposable[] = [
    this.changed,
    vscode.workspace.onDidSaveTextDocument(() => this.changed.fire()),
  ];
  private git: Promise<Git | undefined> | undefined;

  async of(document: vscode.TextDocument): Promise<Baseline | undefined> {
    const committed = await this.committedText(document);
    if (committed !== undefined) return { name: 'the last commit', text: committed };
    if (!document.isDirty) return { name: 'the saved file', text: document.getText() };
    const bytes = await vscode.workspace.fs.readFile(document.uri).then(undefined, () => undefined);
    return bytes && { name: 'the saved file', text: new TextDecoder().decode(bytes) };
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async committedText(document: vscode.TextDocument): Promise<string | undefined> {
    const repository =
      document.uri.scheme === 'file' ? (await (this.git ??= this.connect()))?.getRepository(document.uri) : undefined;
    if (!repository) return undefined;
    const commit = repository.state.HEAD?.commit;
    this.watch(repository);
    if (!commit) return undefined;
    if (this.committed.get(document)?.commit !== commit) {
      this.committed.set(document, {
        commit,
        text: repository.show(commit, document.uri.fsPath).catch(() => undefined),
      });
    }
    return this.committed.get(document)?.text;
  }

  /** Git is missing in a browser and in an untrusted workspace, and can be turned off. */
  private async connect(): Promise<Git | undefined> {
    try {
      const git = (await vscode.extensions.getExtension<{ getAPI(version: 1): Git }>('vscode.git')?.activate())?.getAPI(
        1,
      );
      if (git) this.subscriptions.push(git.onDidOpenRepository(() => this.changed.fire()));
      return git;
    } catch {
      return undefined;
    }
  }

  private watch({ rootUri, state }: Repository): void {
    if (this.watched.has(rootUri.path)) return;
    this.watched.add(rootUri.path);
    let commit = state.HEAD?.commit;
    const onState = (): void => {
      if (commit !== state.HEAD?.commit) this.changed.fire();
      commit = state.HEAD?.commit;
    };
    this.subscriptions.push(state.onDidChange(onState));
  }
}
