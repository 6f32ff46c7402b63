import { RequestType } from 'vscode-languageserver-protocol';
import type { ListRow, UrlList } from './lists';
import type { InDocument } from './text';

/** Rows that were typed or pasted, or a list by the URI of a file or the address of a sitemap. */
export const readUrlList = new RequestType<
  InDocument & ({ text: string } | { address: string }),
  UrlList | { refusal: string },
  void
>('robotsTxt/readUrlList');

/** The server keeps the tester's rows while the document is open, for `urlGrid`, `urlCsv` and the diff. */
export const setUrlList = new RequestType<InDocument & { rows: ListRow[] }, null, void>('robotsTxt/setUrlList');

/** `a` allowed and `b` blocked, in upper case with a caveat; `?` cannot be told; `-` is no URL of this site. */
export type CellLetter = 'a' | 'A' | 'b' | 'B' | '?' | '-';

/** The verdicts on the kept rows, small enough to send on every edit. */
export interface Grid {
  /** A name that is probably a slip has a column too, with its `error` and no verdicts. */
  agents: { name: string; error?: string }[];
  /** One `CellLetter` for each row and agent, row by row. */
  cells: string;
  /** The same for the earlier version, if one was given. */
  cellsBefore?: string;
  /** What is blocked for some crawler, such as "2 pages with 7,300 clicks". Empty if the number of rows says it all. */
  blockedCounts: string;
  /** Why the rows of other sites have no verdict. */
  otherSite?: string;
  /** What must be said of every verdict from this file. */
  notes: string[];
  /** The list's origins, the commonest first, where stating one as the site's address would settle a doubt. */
  sites?: { origin: string; rows: number }[];
}

export const urlGrid = new RequestType<InDocument & { agents?: string[]; before?: string }, Grid, void>(
  'robotsTxt/urlGrid',
);

/** `rows` are indexes into the kept rows, in the order wanted. */
export const urlCsv = new RequestType<InDocument & { rows: number[]; agents?: string[] }, string, void>(
  'robotsTxt/urlCsv',
);
