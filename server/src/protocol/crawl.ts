import type { Severity } from './library';
import { NotificationType, RequestType } from 'vscode-languageserver-protocol';
import type { LiveText } from './live';
import type { Range } from './text';

export interface LiveSiteReport extends LiveText {
  markdown: string;
  /** The findings that the file's text alone does not give, so that the live tab lacks them. */
  diagnostics: {
    code: string;
    severity: Severity;
    range: Range;
    message: string;
  }[];
}

/** Crawls the site and checks its robots.txt against it. `id` names the request in `crawlProgress`. */
export const checkLive = new RequestType<{ url: string; id: number }, LiveSiteReport | { refusal: string }, void>(
  'robotsTxt/checkLive',
);

/** Sent before each request of a crawl. */
export const crawlProgress = new NotificationType<{ id: number; message: string }>('robotsTxt/crawlProgress');
