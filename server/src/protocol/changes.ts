import { RequestType } from 'vscode-languageserver-protocol';
import type { InDocument, TextEdit } from './text';

export const removeDeadRules = new RequestType<
  InDocument,
  { edits: TextEdit[]; fixed: number; kept: number } | { refusal: string },
  void
>('robotsTxt/removeDeadRules');

export interface Committed {
  /** Missing if the last commit has no such file, or there is no commit yet. */
  text?: string;
  /** The file is in a submodule, and the commit is the one that the parent repository points to. */
  isPinned: boolean;
  /** The URI of git's own folder, where a new commit shows. */
  gitFolder: string;
}

/** Null outside a repository. It runs git, so only a server on Node answers, and only a trusted workspace may ask. */
export const lastCommit = new RequestType<InDocument, Committed | null, void>('robotsTxt/lastCommit');

/**
 * The document against `before`: the text of an earlier version, or the URL of a live site. With `isFetched`, the live file
 * is the one that the document was last compared with, and nothing is fetched.
 */
export const diff = new RequestType<
  InDocument & { before: { text: string } | { url: string; isFetched?: boolean }; beforeName: string },
  { summary: string; markdown: string } | { refusal: string },
  void
>('robotsTxt/diff');
