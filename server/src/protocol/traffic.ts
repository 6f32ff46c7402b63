import { NotificationType, RequestType } from 'vscode-languageserver-protocol';
import type { InDocument } from './text';

export interface CrawlerTraffic {
  agent: string;
  requests: number;
  /** The requests that the file, as it is now, does not allow. */
  blocked: number;
  /** The requests for which that cannot be told. */
  undecided: number;
  /** Some of the blocked URLs, each with the line that blocks it. */
  examples: { url: string; line: number | null }[];
  /** It works for an AI product, and the file does not shut it out. */
  isOpenToAi: boolean;
}

export interface RuleTraffic {
  line: number;
  /** The rule as it is served. One line of code may serve several. */
  text: string;
  requests: number;
}

/** What access logs say of a file. Nothing in it tells of a visitor's address. */
export interface Traffic {
  /** From all visitors, people too. */
  requests: number;
  /** Lines that hold no request. */
  unreadable: number;
  /** Says so for each log that has such lines. It comes before any figure. */
  unreadableNotes: string[];
  /** So much of a log is unreadable that the counts are not known. */
  isIncomplete: boolean;
  /** The characters in all the logs, unpacked. */
  size: number;
  /** The busiest first. */
  crawlers: CrawlerTraffic[];
  /** Every rule, in the file's order. */
  rules: RuleTraffic[];
  notes: string[];
}

export interface CheckedLogs {
  traffic: Traffic;
  markdown: string;
  basis: string;
}

/** `logs` are URIs. */
export const checkLogs = new RequestType<InDocument & { logs: string[] }, CheckedLogs | { refusal: string }, void>(
  'robotsTxt/checkLogs',
);

/** All that `checkLogs` depends on besides the logs. Its answer holds for as long as this stays the same. */
export const trafficBasis = new RequestType<InDocument, { basis: string } | { refusal: string }, void>(
  'robotsTxt/trafficBasis',
);

/** Server to client, while `checkLogs` runs. */
export const logProgress = new NotificationType<InDocument & { message: string }>('robotsTxt/logProgress');
