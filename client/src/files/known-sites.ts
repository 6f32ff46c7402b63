import * as vscode from 'vscode';
import { knownSite } from '../../../server/src/protocol/live';
import { identify, openIfThere } from '../documents';
import type { Server } from '../server';
import type { WorkspaceSources } from './workspace-sources';

/** The server knows only open documents, and VS Code keeps no more than 50 open for an extension. */
const mostFiles = 40;

function originOf(url: string): string | undefined {
  try {
    return new URL(url).origin;
  } catch {
    return undefined;
  }
}

/** Which site each robots file is for. A file is asked at the first link to another site, and again after it changes. */
export class KnownSites implements vscode.Disposable {
  private readonly sites = new Map<string, Promise<string | null>>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly sources: WorkspaceSources,
  ) {
    const forget = ({ uri }: { uri: vscode.Uri | string }): unknown => this.sites.delete(uri.toString());
    this.subscriptions = vscode.Disposable.from(
      server.onDidLearn(forget),
      server.onDidStart(() => this.sites.clear()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => forget(document)),
      vscode.workspace.onDidCloseTextDocument(forget),
    );
  }

  /** The file that answers for a URL that was found in `owner` or in its site: the only one for its origin, else `owner`. */
  async answering(owner: vscode.TextDocument, url: string): Promise<vscode.TextDocument> {
    const origin = originOf(url);
    if (!origin || !vscode.workspace.getWorkspaceFolder(owner.uri)) return owner;
    const ownSite = await this.siteOf(owner.uri);
    const all = ownSite === origin ? [] : await this.sources.all();
    if (all.length > mostFiles) return owner;
    const sites = await Promise.all(all.map((uri) => this.siteOf(uri)));
    const [other, rival] = all.filter((_, at) => sites[at] === origin);
    if (!other || rival) return owner;
    // A built copy may know the address that its source does not, and must not answer in its place.
    if (!ownSite && (await this.areOfOneSite(owner.uri, other))) return owner;
    return (await openIfThere(other)) ?? owner;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async areOfOneSite(one: vscode.Uri, other: vscode.Uri): Promise<boolean> {
    const [own, ...others] = await this.sources.withSiteFolders(one);
    return others.some(({ uri, siteFolder }) => uri.path === other.path && siteFolder === own.siteFolder);
  }

  private siteOf(uri: vscode.Uri): Promise<string | null> {
    const ask = async (): Promise<string | null> => {
      const document = await openIfThere(uri);
      if (!document) this.sites.delete(uri.toString());
      return document ? this.server.ask(knownSite, identify(document)).catch(() => null) : null;
    };
    const site = this.sites.get(uri.toString()) ?? ask();
    this.sites.set(uri.toString(), site);
    return site;
  }
}
