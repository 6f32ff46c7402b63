import * as vscode from 'vscode';
import { cursor, type CursorAnswer, type PageCursor } from '../../server/src/protocol/cursor';
import { identify, isSitemap } from './documents';
import type { Parts } from './parts';

type Asker = Pick<Parts, 'server' | 'files'>;

export interface Answered {
  /** The file that answers. */
  robots: vscode.TextDocument;
  /** It is that of another site than the one in which the URL was found. */
  isOtherSite: boolean;
  answer: CursorAnswer;
}

/** A sitemap can be 50 MB on one line, and is asked about at every move of the cursor. */
const aroundInSitemap = 8_192;
const aroundInPage = 1_000_000;

function pageAt(document: vscode.TextDocument, { start, end }: vscode.Range): PageCursor {
  const around = isSitemap(document) ? aroundInSitemap : aroundInPage;
  const offset = (document.offsetAt(start) + document.offsetAt(end)) >> 1;
  const from = document.positionAt(offset - around);
  const selected = start.line === end.line ? document.getText(new vscode.Range(start, end)).trim() : '';
  return {
    uri: document.uri.toString(),
    languageId: document.languageId,
    text: document.getText(new vscode.Range(from, document.positionAt(offset + around))),
    offset: offset - document.offsetAt(from),
    selected: selected.slice(0, aroundInSitemap) || undefined,
  };
}

/** The answer of another site's robots file, where the URL is that site's and not `owner`'s. */
export async function askOtherSite(
  { server, files }: Asker,
  owner: vscode.TextDocument,
  url: string,
  token?: vscode.CancellationToken,
): Promise<Answered | undefined> {
  const robots = await files.sites.answering(owner, url);
  if (robots === owner) return undefined;
  const page = { uri: owner.uri.toString(), languageId: 'plaintext', text: url, offset: 0, selected: url };
  const answer = await server.ask(cursor, { ...identify(robots), page }, token);
  return 'url' in answer ? { robots, answer, isOtherSite: true } : undefined;
}

/** The verdict on the URL at a place in `document`, which is the robots file `owner` or another file of its site. */
export async function askAt(
  asker: Asker,
  owner: vscode.TextDocument,
  { document, selection }: { document: vscode.TextDocument; selection: vscode.Selection },
  token?: vscode.CancellationToken,
): Promise<Answered | { refusal: string }> {
  const { line, character } = selection.active;
  const place = owner === document ? { position: { line, character } } : { page: pageAt(document, selection) };
  const answer = await asker.server.ask(cursor, { ...identify(owner), ...place }, token);
  if ('refusal' in answer) return answer;
  const { url, from } = answer;
  // An expectation is a claim about its own file, which is how `check` reads it.
  const other = from === 'expectation' ? undefined : await askOtherSite(asker, owner, url, token);
  return other ? { ...other, answer: { ...other.answer, from } } : { robots: owner, answer, isOtherSite: false };
}
