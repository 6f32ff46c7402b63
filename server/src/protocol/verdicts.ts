import { RequestType } from 'vscode-languageserver-protocol';
import type { InDocument } from './text';

export type ReadingName = 'google' | 'rfc9309';

export interface UrlResult {
  url: string;
  agent: string;
  /** Null when it cannot be told. Then `error` says why, and the result is never a pass. */
  allowed: boolean | null;
  /** The deciding rule. */
  line: number | null;
  /** What else a reader must know before relying on the verdict. */
  notes?: string[];
  /** False when the URL belongs to another site than the stated one. Then there is no verdict. */
  governed?: false;
  error?: string;
  /** The list's clicks, views or hits. */
  count?: number;
  /** Where `agent` is a purpose: the result for each of its crawlers. */
  crawlers?: UrlResult[];
}

export const testUrls = new RequestType<
  InDocument & { urls: string[]; agents?: string[]; reading?: ReadingName },
  { results: UrlResult[] },
  void
>('robotsTxt/testUrls');

export interface Explanation {
  agent: string;
  /** Null when it cannot be told. Then `reason` says why. */
  allowed: boolean | null;
  /** The deciding rule, else the first line of the group that was used. */
  line: number | null;
  /** The deciding rule in a few words. */
  reason: string;
  /** Sentences: the group, and the rules that lost. */
  details: string[];
  /** What else a reader must know before relying on the verdict. */
  notes: string[];
}

/**
 * Without `agents`: the chosen crawlers, those that the file names, then the rest of the catalogue.
 * `first` and the group at `groupLine` come before those. A crawler's name and a space before the URL narrow the
 * list, and the answer's `url` is without it.
 */
export const explainUrl = new RequestType<
  InDocument & { url: string; agents?: string[]; groupLine?: number; first?: string[] },
  { url: string; explanations: Explanation[]; error?: string },
  void
>('robotsTxt/explainUrl');
