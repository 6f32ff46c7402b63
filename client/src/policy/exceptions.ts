import * as vscode from 'vscode';
import { withoutIcons } from '../../../server/src/protocol/names';

type Item = vscode.QuickPickItem & { token: string };

/** The crawler of that name, or else all whose name or operator has the text in it. */
function matching(items: readonly Item[], typed: string): Item[] {
  const text = typed.toLowerCase();
  const named = items.filter(({ token }) => token.toLowerCase() === text);
  const has = ({ token, description }: Item): boolean => `${token} ${description ?? ''}`.toLowerCase().includes(text);
  return named.length > 0 ? named : items.filter(has);
}

/** A list with ticks, in which Enter also takes the crawler that is highlighted or typed. Undefined if it is cancelled. */
export function pickExceptions(
  title: string,
  crawlers: readonly { token: string; operator: string }[],
  ticked: readonly string[],
): Promise<string[] | undefined> {
  const list = vscode.window.createQuickPick<Item>();
  list.title = title;
  list.placeholder = 'Type or tick the crawlers that should stay as they are';
  list.canSelectMany = list.matchOnDescription = true;
  list.items = crawlers.map(({ token, operator }) => ({
    label: withoutIcons(token),
    description: withoutIcons(operator),
    token,
  }));
  let selected = (list.selectedItems = list.items.filter(({ token }) => ticked.includes(token)));
  /** Ticked or unticked since the last letter was typed. Enter must not overrule that. */
  const decided = new Set<Item>();
  list.onDidChangeSelection((now) => {
    for (const item of list.items) if (now.includes(item) !== selected.includes(item)) decided.add(item);
    selected = [...now];
  });
  list.onDidChangeValue(() => {
    decided.clear();
    list.title = title;
  });

  return new Promise((resolve) => {
    list.onDidAccept(() => {
      const typed = list.value.trim();
      const isByName = typed !== '' && list.activeItems.length === 0 && decided.size === 0;
      const meant = isByName ? matching(list.items, typed) : list.activeItems.filter((item) => !decided.has(item));
      if (isByName && meant.length !== 1) {
        const problem = meant.length === 0 ? 'This policy covers no crawler named' : 'Tick one of those that match';
        list.title = `${problem} “${typed}”`;
        return;
      }
      resolve([...new Set([...selected, ...meant])].map(({ token }) => token));
      list.hide();
    });
    list.onDidHide(() => {
      resolve(undefined);
      list.dispose();
    });
    list.show();
  });
}
