import * as vscode from 'vscode';
import { isOwn, nameOf } from './documents';
import type { Latest } from './latest';
import { reportHtml, ReportPage, type Button, type Content, type Report } from './report-page';
import type { Server } from './server';

export type { Report };

/** Makes a report again, for the file as it is now. It must not use the network. */
type Remake = (document: vscode.TextDocument, token: vscode.CancellationToken) => Promise<Report>;

/** What a report is about: a file that it follows, a site that it fetched from, or both. */
export interface Topic {
  title: string;
  document?: vscode.TextDocument;
  remake?: Remake;
  site?: string;
  /** Offered when there is no answer. */
  again?: Button;
}

/** `beside` is the live file that a report on a site is about. Undefined if the user cancelled. */
type Made = (Content & { beside?: vscode.TextDocument }) | 'nothing to say' | undefined;

interface Entry extends Topic {
  page: ReportPage;
  latest: Latest;
  /** Only an answer follows its file, and only an answer can go out of date. */
  hasAnswer: boolean;
}

const idleMs = 300;
const cancelled = { refusal: 'This was cancelled, so there is no answer.' };
const unreadable = { refusal: 'This report could not be brought up to date. Open the file and run the command again.' };

/** The one way to show a report: a page for each title and subject, which never has an old answer as if it were current. */
export class Reports implements vscode.Disposable {
  private readonly entries = new Map<string, Entry>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: vscode.Uri,
    otherCauses: readonly vscode.Event<unknown>[],
  ) {
    const update = (uri?: string): void => {
      for (const entry of this.entries.values())
        if (uri === undefined || entry.document?.uri.toString() === uri) this.update(entry);
    };
    this.subscriptions = vscode.Disposable.from(
      ...otherCauses.map((event) => event(() => update())),
      server.onDidLearn(({ uri }) => update(uri)),
      vscode.workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) => contentChanges.length > 0 && update(document.uri.toString()),
      ),
      // This opens the file again, since VS Code tells of changes on disk only while it is open.
      vscode.workspace.onDidCloseTextDocument((document) => isOwn(document) && update(document.uri.toString())),
    );
  }

  /** For an answer that is at hand. */
  show(document: vscode.TextDocument, title: string, markdown: string, remake: Remake): Promise<void> {
    return this.make({ title, document, remake }, '', () => Promise.resolve({ markdown }));
  }

  /** Takes the earlier report on the topic off the screen at once, and shows whatever comes of `work`. */
  async make(topic: Topic, doing: string, work: () => Promise<Made>): Promise<void> {
    const { title, document, site = '', again } = topic;
    const key = `${title} ${document?.uri.toString() ?? site}`;
    const earlier = this.entries.get(key);
    earlier?.latest.dispose();
    const media = vscode.Uri.joinPath(this.extensionUri, 'client/media');
    const page = earlier?.page ?? new ReportPage(`${title} (${document ? nameOf(document) : site})`, media);
    const entry = { ...topic, page, latest: this.server.latest(), hasAnswer: false };
    this.entries.set(key, entry);
    page.showWorking(doing);

    const made = await work().catch((error: unknown): Made => ({ refusal: `This failed. ${String(error)}` }));
    const report: Content & { beside?: vscode.TextDocument } = typeof made === 'object' ? made : cancelled;
    const file = document ?? report.beside;
    const html = await reportHtml(report, file?.uri, again);
    if (this.entries.get(key) !== entry) return;
    if (made === 'nothing to say') return page.dispose();
    const reportsColumn = [...this.entries.values()].find((other) => other.page.column)?.page.column;
    if (made) page.open(file, reportsColumn ?? vscode.ViewColumn.Beside);
    page.show(html);
    entry.hasAnswer = !('refusal' in report);
    // The file may have been edited while the report was made.
    this.update(entry, 0);
  }

  /** Replaces every answer that rests on an earlier fetch from the site. */
  withdraw(site: string, refusal: string): void {
    for (const entry of this.entries.values()) {
      if (entry.site !== site || !entry.hasAnswer) continue;
      entry.hasAnswer = false;
      void entry.latest.run(async () => entry.page.show(await reportHtml({ refusal }, undefined, entry.again)));
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const { page, latest } of this.entries.values()) vscode.Disposable.from(page, latest).dispose();
  }

  private update({ document, remake, again, page, latest, hasAnswer }: Entry, afterMs = idleMs): void {
    if (!document || !remake || !hasAnswer || !page.isOpen) return;
    const remade = async (token: vscode.CancellationToken): Promise<Report> => {
      if (document.isUntitled) return document.isClosed ? unreadable : remake(document, token);
      return remake(await vscode.workspace.openTextDocument(document.uri), token);
    };
    if (afterMs > 0) page.showUpdating();
    void latest.run(async (token) => {
      const html = await reportHtml(await remade(token).catch(() => unreadable), document.uri, again);
      if (!token.isCancellationRequested) page.show(html);
    }, afterMs);
  }
}
