import { RequestType } from 'vscode-languageserver-protocol';
import type { InDocument, Position } from './text';

export interface CursorAnswer {
  url: string;
  /** The worst verdict, a colon and the URL: short enough for a lens. */
  title: string;
  /** Each verdict with its crawlers and its cause, the worst first, with " · " between them. */
  details: string;
  /** `allowed` is null where it cannot be told. */
  verdicts: { agent: string; allowed: boolean | null }[];
  deciding: { line: number; allowed: boolean }[];
  /** `example`: the cursor is on a rule, and the URL is made up to match it. `lens`: the line is only a URL. */
  from: 'example' | 'expectation' | 'lens' | 'text';
}

/** The cursor in a file that is no robots.txt: a page, a sitemap, a note. */
export interface PageCursor {
  uri: string;
  languageId: string;
  /** Of a sitemap, only the part around the cursor. */
  text: string;
  offset: number;
  selected?: string;
}

/** `refusal` says why there is no URL to test. */
export const cursor = new RequestType<
  InDocument & ({ position: Position } | { page: PageCursor }),
  CursorAnswer | { refusal: string },
  void
>('robotsTxt/cursor');
