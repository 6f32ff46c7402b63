import * as vscode from 'vscode';
import { languageId, liveScheme, previewScheme, templateSuffixes } from '../../server/src/protocol/names';
import { codeLanguageOf, generatorGlobs, mentionsRobots, sourceKindOf } from '../../server/src/protocol/source-names';

/** These select at least the sources of a robots.txt. `sourceKindOf` is exact. */
const templateGlobs = [
  `**/{robots,robots.text,robots.txt,robots.txt.*,robots[._-]*.txt,*[._-]robots.txt}.{${templateSuffixes.join()}}`,
];
export const sourceGlobs = ['**/*robot*.txt', '**/*robots*.txt.*', ...templateGlobs, ...generatorGlobs];

/** Templates and generators are matched by name, so that they keep the language that another extension gives them. */
export const textSelector = [{ language: languageId }, ...templateGlobs.map((pattern) => ({ pattern }))];
export const robotsSelector = [...textSelector, ...generatorGlobs.map((pattern) => ({ pattern }))];
export const sitemapSelector = [{ pattern: '**/*sitemap*.xml' }];

/** The open files of code or configuration in which the server has found the text of a robots.txt. */
export const embeddedSources = new WeakSet<vscode.TextDocument>();

/** Whether the server should look into a file of any name. Ordinary code fails this, and so starts nothing. */
export function mayEmbedRobots(document: vscode.TextDocument): boolean {
  const { path } = document.uri;
  if (!codeLanguageOf(path) || sourceKindOf(path) || document.languageId === languageId) return false;
  return isOwn(document) && !path.includes('/node_modules/') && mentionsRobots(path, document.getText());
}

export function isRobots(document: vscode.TextDocument): boolean {
  if (document.uri.scheme === previewScheme) return false;
  if (document.languageId === languageId || embeddedSources.has(document)) return true;
  return sourceKindOf(document.uri.path) !== undefined && vscode.languages.match(robotsSelector, document) > 0;
}

/** By its name alone, since its file may not have been read yet. */
export function isRobotsTab({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputText && sourceKindOf(input.uri.path) !== undefined;
}

export function isServerExpected(): boolean {
  const isShown = ({ activeTab }: vscode.TabGroup): boolean => activeTab !== undefined && isRobotsTab(activeTab);
  return vscode.workspace.textDocuments.some(isRobots) || vscode.window.tabGroups.all.some(isShown);
}

export function isSitemap(document: vscode.TextDocument): boolean {
  return vscode.languages.match(sitemapSelector, document) > 0;
}

export function identify({ uri }: vscode.TextDocument): { textDocument: { uri: string } } {
  return { textDocument: { uri: uri.toString() } };
}

/** The user's own file, as against a live tab, a report or an old version from Git. */
export function isOwn({ uri }: { uri: vscode.Uri }): boolean {
  return uri.scheme === 'untitled' || vscode.workspace.fs.isWritableFileSystem(uri.scheme) === true;
}

/** What every surface calls a file: its path in the workspace, or its address if it is live. */
export function nameOf({ uri }: { uri: vscode.Uri }): string {
  if (uri.scheme === liveScheme) return `${uri.query}/robots.txt`;
  return uri.scheme === 'untitled' ? uri.path : vscode.workspace.asRelativePath(uri);
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString());
}

/** The column in which a document already has a tab, so that showing it opens no second copy. */
export function columnOf(document: vscode.TextDocument): vscode.ViewColumn | undefined {
  const tabs = tabsOf(document.uri);
  return (tabs.find(({ isActive }) => isActive) ?? tabs[0])?.group.viewColumn;
}

export async function reveal(document: vscode.TextDocument, line: number, preserveFocus = false): Promise<void> {
  const viewColumn = columnOf(document) ?? vscode.ViewColumn.One;
  const start = new vscode.Position(line, 0);
  await vscode.window.showTextDocument(document, {
    viewColumn,
    preserveFocus,
    selection: new vscode.Range(start, start),
  });
}

export function openIfThere(uri: vscode.Uri): Thenable<vscode.TextDocument | undefined> {
  return vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
}

/** Where a file is after `from`, which is the file itself or a folder above it, has become `to`. */
export function movedWith(file: vscode.Uri, from: vscode.Uri, to: vscode.Uri): vscode.Uri | undefined {
  const isMoved = `${file.toString()}/`.startsWith(`${from.toString()}/`);
  return isMoved ? to.with({ path: to.path + file.path.slice(from.path.length) }) : undefined;
}
