import * as vscode from 'vscode';
import { lastCommit, type Committed } from '../../server/src/protocol/changes';
import { identify, isRobots } from './documents';
import type { Latest } from './latest';
import type { Server } from './server';

export interface Baseline {
  /** To follow "since". */
  name: string;
  text: string;
}

export const lastCommitName = 'the last commit';

/** Git writes several files for one commit. */
const settleMs = 300;

/** What a document is compared with: its text in the last commit, else on disk. */
export class Baselines implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly given = new WeakMap<vscode.TextDocument, Baseline>();
  private readonly committed = new Map<vscode.TextDocument, Promise<Committed | null>>();
  private readonly watched = new Set<string>();
  private readonly latest: Latest;
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly server: Server) {
    this.latest = server.latest();
    this.subscriptions = [
      this.changed,
      this.latest,
      vscode.workspace.onDidSaveTextDocument((document) => isRobots(document) && this.changed.fire()),
      vscode.workspace.onDidCloseTextDocument((document) => this.committed.delete(document)),
      // The workspace may have been trusted, or a repository made, which no watcher tells.
      server.onDidStart(() => this.askAgain()),
      vscode.window.onDidChangeWindowState(({ focused }) => focused && this.askAgain()),
    ];
  }

  async of(document: vscode.TextDocument): Promise<Baseline | undefined> {
    if (document.isUntitled) return this.given.get(document);
    if (!this.committed.has(document)) this.committed.set(document, this.ask(document));
    const { text, isPinned } = (await this.committed.get(document)) ?? {};
    if (text !== undefined) return { name: isPinned ? "the parent repository's last commit" : lastCommitName, text };
    if (!document.isDirty) return { name: 'the saved file', text: document.getText() };
    const bytes = await vscode.workspace.fs.readFile(document.uri).then(undefined, () => undefined);
    return bytes && { name: 'the saved file', text: new TextDecoder().decode(bytes) };
  }

  /** For an untitled document, which has neither a commit nor a file. */
  set(document: vscode.TextDocument, baseline: Baseline): void {
    this.given.set(document, baseline);
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async ask(document: vscode.TextDocument): Promise<Committed | null> {
    if (document.uri.scheme !== 'file' || !vscode.workspace.isTrusted) return null;
    // A server in a browser has no git, and does not know the request.
    const committed = await this.server.ask(lastCommit, identify(document)).catch(() => null);
    if (committed) this.watch(committed.gitFolder);
    return committed;
  }

  private askAgain(): Promise<void> {
    return this.latest.run(async () => {
      for (const [document, earlier] of [...this.committed]) {
        const now = this.ask(document);
        this.committed.set(document, now);
        if ((await now)?.text !== (await earlier)?.text) this.changed.fire();
      }
    }, settleMs);
  }

  /** HEAD changes with the branch, the index with `git mv`, and logs/HEAD with every commit and reset. */
  private watch(gitFolder: string): void {
    if (this.watched.has(gitFolder)) return;
    this.watched.add(gitFolder);
    for (const below of ['', 'logs']) {
      const folder = vscode.Uri.joinPath(vscode.Uri.parse(gitFolder), below);
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '{HEAD,index}'));
      const events = [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete];
      this.subscriptions.push(watcher, ...events.map((event) => event(() => this.askAgain())));
    }
  }
}
