import * as vscode from 'vscode';
import type { CursorAnswer } from '../../server/src/protocol/cursor';
import { withoutIcons } from '../../server/src/protocol/names';

/** The editor may be some keystrokes ahead of our copy of the text. It takes this column for the line's present end. */
const pastAnyEnd = 2 ** 30;

const colour = (name: string): vscode.ThemeColor => new vscode.ThemeColor(`robotsTxt.${name}`);

/** High-contrast themes have no backgrounds, so the mark has borders too. */
function ruleMark(verdict: 'allowed' | 'blocked'): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: colour(`${verdict}Background`),
    borderColor: colour(`${verdict}Foreground`),
    borderStyle: 'solid',
    borderWidth: '1px 0',
    overviewRulerColor: colour(`${verdict}Foreground`),
  });
}

function colourOf({ verdicts }: CursorAnswer): vscode.ThemeColor {
  const has = (verdict: boolean | null): boolean => verdicts.some(({ allowed }) => allowed === verdict);
  return colour(has(false) ? 'blockedForeground' : has(null) ? 'unknownForeground' : 'allowedForeground');
}

/** The rules that decide, and the verdict at the end of the cursor's line. Neither takes room from the text. */
export class CursorMarks implements vscode.Disposable {
  private readonly allowing = ruleMark('allowed');
  private readonly blocking = ruleMark('blocked');
  private readonly endOfLine = vscode.window.createTextEditorDecorationType({
    after: { margin: '0 0 0 2em', fontStyle: 'italic' },
  });
  private readonly status = Object.assign(
    vscode.window.createStatusBarItem('verdict', vscode.StatusBarAlignment.Left, -100),
    { name: 'Robots Lens verdict' },
  );
  private verdictAt: { editor: vscode.TextEditor; line: number } | undefined;

  markRules(editor: vscode.TextEditor, deciding: CursorAnswer['deciding']): void {
    const linesThat = (allow: boolean): vscode.Range[] =>
      deciding.filter(({ allowed }) => allowed === allow).map(({ line }) => new vscode.Range(line, 0, line, 0));
    editor.setDecorations(this.allowing, linesThat(true));
    editor.setDecorations(this.blocking, linesThat(false));
  }

  showVerdict(editor: vscode.TextEditor, answer: CursorAnswer | undefined): void {
    const end = new vscode.Position(editor.selection.active.line, pastAnyEnd);
    if (answer) this.verdictAt = { editor, line: end.line };
    const after = answer && { contentText: answer.details, color: colourOf(answer) };
    editor.setDecorations(
      this.endOfLine,
      after ? [{ range: new vscode.Range(end, end), renderOptions: { after } }] : [],
    );
  }

  /** The end of a long line and the group's lens can both be out of sight. Only the worst verdict has room here. */
  showInStatusBar(shown: { title: string; command: vscode.Command } | undefined): void {
    if (!shown) return this.status.hide();
    Object.assign(this.status, {
      text: withoutIcons(shown.title.split(': ')[0] ?? ''),
      tooltip: shown.command.tooltip,
      command: shown.command,
    }).show();
  }

  /** The next answer may be slow to come, and until then no verdict should stand on a line that the cursor has left. */
  dropVerdictIfLeft(): void {
    const { verdictAt } = this;
    if (!verdictAt || verdictAt.editor.selection.active.line === verdictAt.line) return;
    this.verdictAt = undefined;
    this.showVerdict(verdictAt.editor, undefined);
  }

  dispose(): void {
    vscode.Disposable.from(this.allowing, this.blocking, this.endOfLine, this.status).dispose();
  }
}
