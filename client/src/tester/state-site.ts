import * as vscode from 'vscode';
import { withoutIcons, withoutLinks } from '../../../server/src/protocol/names';
import type { Grid } from '../../../server/src/protocol/tester';
import { columnOf, nameOf } from '../documents';
import type { RobotsFiles } from '../files/robots-files';
import { configText, placesFor, type Site } from '../files/site-config';
import type { Source } from '../files/workspace-sources';
import { warn } from '../messages';
import { rowCount } from './result';

const { fs } = vscode.workspace;

const configIn = (near: vscode.Uri, folder: string): vscode.Uri => near.with({ path: `${folder}robots-lens.json` });

async function withConfig({ uri, siteFolder }: Source): Promise<Site> {
  const folders = [...uri.path.matchAll(/\//g)].map(({ index }) => uri.path.slice(0, index + 1));
  const found = await Promise.all(folders.map((folder) => fs.stat(configIn(uri, folder)).then(Boolean, () => false)));
  return { path: uri.path, siteFolder, configFolder: folders.findLast((_, at) => found[at]) };
}

/** Asks which of the list's sites the file is for, and writes that where it holds for this site alone. */
export async function stateSite(
  { sources }: RobotsFiles,
  document: vscode.TextDocument,
  sites: NonNullable<Grid['sites']>,
): Promise<void> {
  const { uri } = document;
  const [source, ...others] = await sources.withSiteFolders(uri);
  const [own, all] = await Promise.all([withConfig(source), Promise.all(others.map(withConfig))]);
  const top = vscode.workspace.getWorkspaceFolder(uri)?.uri.path.replace(/\/?$/, '/') ?? own.siteFolder;
  const writes = placesFor(own, all, top);
  const nameIn = (folder: string): string => nameOf({ uri: configIn(uri, folder) });
  const [{ folder, from }, ...shields] = writes;
  const choice = await vscode.window.showQuickPick(
    sites.map(({ origin, rows }) => ({ label: withoutIcons(origin), description: rowCount(rows), origin })),
    {
      title: `Which site is ${nameOf(document)} for?`,
      placeHolder: `Writes ${writes.map((write) => nameIn(write.folder)).join(' and ')}`,
    },
  );
  if (!choice) return;

  const config = from === undefined ? undefined : await vscode.workspace.openTextDocument(configIn(uri, from));
  if (config?.isDirty) return warn(`Save ${nameOf(config)} first, and then state the address again.`);
  // The address comes last, so that it never holds for another site.
  for (const write of [...shields, writes[0]]) {
    const text = configText(config?.getText() ?? '', write, write === writes[0] ? choice.origin : undefined);
    if (text === undefined) return warn(`${nameIn(from ?? folder)} is not valid JSON. Correct it, and try again.`);
    await fs.writeFile(configIn(uri, write.folder), new TextEncoder().encode(text));
  }
  const sentences = [
    `The address is stated in ${nameIn(folder)}.`,
    config && from !== folder && `It is a copy of ${nameOf(config)}, which no longer rules this site.`,
    ...shields.map((shield) => `${nameIn(shield.folder)} keeps it from that site.`),
  ];
  const message = withoutLinks(sentences.filter(Boolean).join(' '));
  if (await vscode.window.showInformationMessage(message, 'Open it'))
    await vscode.window.showTextDocument(configIn(uri, folder), { viewColumn: columnOf(document) });
}
