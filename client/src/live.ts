import * as vscode from 'vscode';
import { diff } from '../../server/src/protocol/changes';
import { fetchLive, knownSite, type LiveText } from '../../server/src/protocol/live';
import { liveScheme } from '../../server/src/protocol/names';
import { identify, nameOf } from './documents';
import type { Parts } from './parts';
import type { Report } from './reports';
import type { Server } from './server';
import { siteOf } from './site/live-files';

/** The address is always shown first, so a workspace's files or settings never decide where a request goes. */
export async function askForSite(
  server: Server,
  title: string,
  document: vscode.TextDocument | undefined,
): Promise<string | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const value =
    active?.scheme === liveScheme ? active.query : document && (await server.ask(knownSite, identify(document)));
  const typed = await vscode.window.showInputBox({
    title,
    value: value ?? undefined,
    prompt: 'The address of the site, or of any page on it',
    placeHolder: 'https://',
  });
  return typed?.trim() || undefined;
}

/** For a file that could not be read from here. */
export function withNextStep({ refusal }: { refusal: string }): { refusal: string } {
  const step =
    'See whether the address opens in a browser. If it does, let the user agent robots-lens through the firewall or proxy, or check a copy that you save from there.';
  return { refusal: `${refusal} ${step}` };
}

function whileFetching<Result>(work: () => Promise<Result>): Thenable<Result> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Fetching robots.txt' }, work);
}

async function fetchFile({ server, liveFiles }: Parts, url: string): Promise<LiveText | { refusal: string }> {
  const live = await whileFetching(() => server.ask(fetchLive, { url }));
  await liveFiles.learn(siteOf(url), live);
  return 'refusal' in live ? withNextStep(live) : live;
}

async function openLive(parts: Parts, given?: string): Promise<void> {
  const { server, files, reports, liveFiles } = parts;
  const url = given ?? (await askForSite(server, 'Open live robots.txt', files.current));
  if (!url) return;
  const again = { title: 'Fetch it again', command: 'robotsTxt.openLive', given: { url } } as const;
  const site = siteOf(url);
  await reports.make({ title: 'Live file', site, again }, `Fetching the robots.txt of ${site}…`, async () => {
    const live = await fetchFile(parts, url);
    if ('refusal' in live) return live;
    const beside = await liveFiles.show(live);
    const remarks = [...(live.meaning ? [live.meaning] : []), ...live.notes];
    return remarks.length > 0 ? { remarks, beside } : 'nothing to say';
  });
}

async function compareLive(parts: Parts, document: vscode.TextDocument, given?: string): Promise<void> {
  const { server, reports, testerLists } = parts;
  const url = given ?? (await askForSite(server, `Compare ${nameOf(document)} with the live site`, document));
  if (!url) return;
  const compare = async (now: vscode.TextDocument, isFetched: boolean): Promise<Report> => {
    await testerLists.send(now);
    return server.ask(diff, { ...identify(now), before: { url, isFetched }, beforeName: `the live file of ${url}` });
  };
  const uri = document.uri.toString();
  const again = { title: 'Compare again', command: 'robotsTxt.compareLive', given: { uri, url } } as const;
  const site = siteOf(url);
  const topic = {
    title: 'Compared with the live site',
    document,
    site,
    again,
    remake: (now: vscode.TextDocument) => compare(now, true),
  };
  await reports.make(topic, `Fetching the robots.txt of ${site}…`, async () => {
    // A comparison does not tell what the site answered, which its tab and its other reports must learn.
    const live = await fetchFile(parts, url);
    return 'refusal' in live ? live : whileFetching(() => compare(document, false));
  });
}

export function register(parts: Parts): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.commands.registerCommand('robotsTxt.openLive', (given?: { url?: string }) => openLive(parts, given?.url)),
    parts.files.command<{ url: string }>('robotsTxt.compareLive', (file, { url }) => compareLive(parts, file, url), {
      own: true,
    }),
  );
}
