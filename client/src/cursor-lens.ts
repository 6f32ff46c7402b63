import * as vscode from 'vscode';
import type { CursorAnswer } from '../../server/src/protocol/cursor';
import { clientCommands, withoutIcons } from '../../server/src/protocol/names';
import { askAt, askOtherSite, type Answered } from './cursor-answer';
import { CursorMarks } from './cursor-marks';
import { isRobots, isSitemap, nameOf, sitemapSelector } from './documents';
import type { RobotsFiles } from './files/robots-files';
import type { Latest } from './latest';
import type { Server } from './server';

type Shown = Answered & { editor: vscode.TextEditor };

/** Names the file right after the worst verdict, which ends at `end`. */
const naming = (robots: vscode.TextDocument, text: string, end: RegExp): string =>
  text.replace(end, (found) => ` in ${nameOf(robots)}${found}`);

function commandFor({ robots, isOtherSite, answer: { url, title, details, verdicts } }: Answered): vscode.Command {
  return {
    title: withoutIcons(isOtherSite ? naming(robots, title, /: |$/) : title),
    tooltip: `${details}. Click for every crawler's verdict in ${nameOf(robots)}.`,
    command: clientCommands.testUrl,
    arguments: [{ uri: robots.uri.toString(), url, first: verdicts.map(({ agent }) => agent) }],
  };
}

/** In another file, "line 2" would be taken for that file's own. */
function withFileName({ editor, robots, answer }: Shown): CursorAnswer {
  return editor.document === robots ? answer : { ...answer, details: naming(robots, answer.details, / · |$/) };
}

/** That of a comment that is only a URL. */
const ownUrlOf = ({ command }: vscode.CodeLens): string | undefined =>
  (command?.arguments?.[0] as { url?: string } | undefined)?.url;

/** A group's "Test a URL…". */
const isFreeToUse = (lens: vscode.CodeLens): boolean =>
  lens.command?.command === clientCommands.testUrl && !ownUrlOf(lens);

const isWanted = (document: vscode.TextDocument): boolean =>
  vscode.workspace.getConfiguration('robotsTxt', document).get('cursorLens') === true;

/**
 * The verdict on the URL under the cursor. A lens takes a row of its own, so one that followed the cursor would push the
 * text about. The verdict goes into a row that is always there instead, and to the end of the cursor's line.
 */
export class CursorLens implements vscode.CodeLensProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.changed.event;
  private readonly marks = new CursorMarks();
  private readonly latest: Latest;
  private readonly subscriptions: vscode.Disposable;
  private updating: Promise<void> = Promise.resolve();
  private shown: Shown | undefined;
  /** Files whose verdicts stand in another file's lenses. */
  private readonly answeringLenses = new WeakSet<vscode.TextDocument>();
  private readonly asker: { server: Server; files: RobotsFiles };

  constructor(server: Server, files: RobotsFiles) {
    this.asker = { server, files };
    this.latest = server.latest();
    server.rewriteLenses((document, lenses) => this.rewrite(document, lenses));
    // Each edit and each move of the cursor cancels the question before, so an answer for an older text is dropped.
    const update = (): void => {
      this.marks.dropVerdictIfLeft();
      this.updating = this.latest.run((token) => this.update(token));
    };
    this.subscriptions = vscode.Disposable.from(
      ...[this.changed, this.marks, this.latest],
      vscode.languages.registerCodeLensProvider(sitemapSelector, this),
      vscode.window.onDidChangeActiveTextEditor(update),
      vscode.window.onDidChangeTextEditorSelection(
        ({ textEditor }) => textEditor === vscode.window.activeTextEditor && update(),
      ),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isRobots(document) || isSitemap(document)) update();
        if (this.answeringLenses.has(document)) server.refreshLenses();
      }),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('robotsTxt') && update()),
      server.onDidStart(update),
      server.onDidLearn(update),
    );
    update();
  }

  /** A sitemap has no groups, so it gets one row at the top. */
  async provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const robots = await this.robotsFor(document);
    if (!robots) return [];
    await this.updating;
    const idle = {
      title: withoutIcons(`Test a URL against ${nameOf(robots)}…`),
      command: clientCommands.testUrl,
      arguments: [{ uri: robots.uri.toString() }],
    };
    const command = this.shown?.editor.document === document ? commandFor(this.shown) : idle;
    return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async rewrite(document: vscode.TextDocument, given: vscode.CodeLens[]): Promise<vscode.CodeLens[]> {
    if (!isWanted(document)) return given.filter((lens) => !ownUrlOf(lens));
    const lenses = await Promise.all(given.map((lens) => this.byItsOwnSite(document, lens)));
    await this.updating;
    const { shown } = this;
    if (shown?.editor.document !== document || ['lens', 'expectation'].includes(shown.answer.from)) return lenses;
    const rows = lenses.filter(isFreeToUse);
    const row = rows.findLast(({ range }) => range.start.line <= shown.editor.selection.active.line) ?? rows[0];
    // First in its row, since a narrow editor shows no more than that.
    return row ? [new vscode.CodeLens(row.range, commandFor(shown)), ...lenses.filter((lens) => lens !== row)] : lenses;
  }

  private async byItsOwnSite(document: vscode.TextDocument, lens: vscode.CodeLens): Promise<vscode.CodeLens> {
    const url = ownUrlOf(lens);
    const other = url && (await askOtherSite(this.asker, document, url));
    if (!other) return lens;
    this.answeringLenses.add(other.robots);
    return new vscode.CodeLens(lens.range, commandFor(other));
  }

  private async update(token: vscode.CancellationToken): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const robots = editor && (await this.robotsFor(editor.document));
    const answer = robots && (await askAt(this.asker, robots, editor, token));
    const shown = answer && 'robots' in answer ? { editor, ...answer } : undefined;
    if (token.isCancellationRequested || (!shown && !this.shown)) return;
    this.shown = shown;
    for (const visible of vscode.window.visibleTextEditors) {
      this.marks.markRules(visible, shown?.robots === visible.document ? shown.answer.deciding : []);
      this.marks.showVerdict(visible, shown?.editor === visible ? withFileName(shown) : undefined);
    }
    this.marks.showInStatusBar(shown && { title: shown.answer.title, command: commandFor(shown) });
    this.changed.fire();
    this.asker.server.refreshLenses();
  }

  private async robotsFor(document: vscode.TextDocument): Promise<vscode.TextDocument | undefined> {
    if (!isRobots(document) && !isSitemap(document)) return undefined;
    if (!isWanted(document)) return undefined;
    return isRobots(document) ? document : this.asker.files.ownerOf(document);
  }
}
