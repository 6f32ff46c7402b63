import * as vscode from 'vscode';
import type { LiveSiteReport } from '../../../server/src/protocol/crawl';
import type { LiveText } from '../../../server/src/protocol/live';
import { liveScheme } from '../../../server/src/protocol/names';
import { isOwn, nameOf, tabsOf } from '../documents';
import type { RobotsFiles } from '../files/robots-files';
import type { Reports } from '../reports';
import type { VirtualDocuments } from '../virtual-documents';

const severities = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

/** What tells one site from another before anything is fetched: the host of an address, which may lack its scheme. */
export function siteOf(address: string): string {
  const url = address.includes('://') ? address : `https://${address}`;
  return URL.canParse(url) ? new URL(url).host.replace(/:(80|443)$/, '') : address;
}

const uriOf = (origin: string): vscode.Uri =>
  vscode.Uri.from({ scheme: liveScheme, path: `/${new URL(origin).host}/robots.txt`, query: origin });

/** An empty document would read as "everything is open", which a 503 does not mean. */
const hasFile = ({ text, meaning }: LiveText): boolean => text !== '' || !meaning;

/** Each site's last answer, its read-only tab, and what a crawl marked there. Nothing stays from an earlier answer. */
export class LiveFiles implements vscode.Disposable {
  private readonly answers = new Map<string, LiveText>();
  private readonly marks = vscode.languages.createDiagnosticCollection('robots-lens-crawl');
  private readonly closing = vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
    for (const { input } of closed)
      if (input instanceof vscode.TabInputText && tabsOf(input.uri).length === 0) this.marks.delete(input.uri);
  });

  constructor(
    private readonly documents: VirtualDocuments,
    private readonly files: RobotsFiles,
    private readonly reports: Reports,
  ) {}

  /** Takes in the outcome of any fetch. */
  async learn(site: string, live: LiveText | { refusal: string }): Promise<void> {
    const earlier = this.answers.get(site);
    const now = 'refusal' in live ? undefined : live;
    const isSame = (['origin', 'text', 'meaning'] as const).every((part) => earlier?.[part] === now?.[part]);
    if (!isSame) this.unmark(site);
    if (now) this.answers.set(site, now);
    else this.answers.delete(site);
    if (!earlier || isSame) return;
    const since = now ? 'has answered otherwise for its robots.txt' : 'could not be read';
    this.reports.withdraw(site, `This report is out of date. Since it was made, ${site} ${since}.`);
    const uri = uriOf(earlier.origin);
    if (now?.origin === earlier.origin && hasFile(now)) this.documents.put(uri, now.text);
    else await vscode.window.tabGroups.close(tabsOf(uri), true);
  }

  /** Opens a fetched file, unless the site served none. */
  async show(live: LiveText): Promise<vscode.TextDocument | undefined> {
    if (!hasFile(live)) return undefined;
    const {
      documents,
      files: { current },
    } = this;
    const opener = current && (isOwn(current) ? current.uri : documents.openerOf(current.uri));
    const uri = documents.put(uriOf(live.origin), live.text, opener);
    // It must not cover the report whose button was pressed.
    const isInPage = vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
    const viewColumn = tabsOf(uri)[0]?.group.viewColumn ?? (isInPage ? vscode.ViewColumn.One : undefined);
    await vscode.commands.executeCommand('vscode.open', uri, { viewColumn, preview: false }, nameOf({ uri }));
    return vscode.workspace.openTextDocument(uri);
  }

  mark({ origin, diagnostics }: LiveSiteReport): void {
    const marks = diagnostics.map(({ code, severity, message, range: { start, end } }) => {
      const range = new vscode.Range(start.line, start.character, end.line, end.character);
      const target = vscode.Uri.from({
        scheme: 'command',
        path: 'robotsTxt.explainCheck',
        query: JSON.stringify(code),
      });
      return Object.assign(new vscode.Diagnostic(range, message, severities[severity]), {
        source: 'robots-lens',
        code: { value: code, target },
      });
    });
    this.marks.set(uriOf(origin), marks);
  }

  unmark(site: string): void {
    const answer = this.answers.get(site);
    if (answer) this.marks.delete(uriOf(answer.origin));
  }

  dispose(): void {
    vscode.Disposable.from(this.marks, this.closing).dispose();
  }
}
