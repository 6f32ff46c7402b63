import type { TargetVerdict } from '../planning/target';
import type { Severity } from '../protocol/library';
import type { Catalogue } from '../crawlers/catalogue';
import type { Budget } from '../matching/budget';
import type { DeadRules } from '../matching/dead-rules';
import type { Model } from '../matching/model';
import type { Region } from '../planning/rule-change';
import type { Range, TextEdit } from '../protocol/text';
import type { SiteFacts } from '../site/site-facts';
import type { Document } from '../syntax/document';
import type { Line } from '../syntax/line';

export type { Severity };

/** The gravest first. */
export const severities = ['error', 'warning', 'information', 'hint'] as const satisfies Severity[];

export interface Fix {
  /** Unless the fix is safe, it says what will change. */
  title: string;
  edits: TextEdit[];
  /** The edits hold snippet syntax, so only a client that has it is offered the fix. */
  isSnippet?: true;
  /** All that it does is to add an ignore comment, which in code is one of the code's own. */
  isIgnore?: true;
  /**
   * True if it is the one plain meaning of what the author wrote: an editor puts it first, and `--unsafe-fixes` applies it
   * unseen. `in an editor` is only the likeliest of several intents, so a person must choose it. A safe fix needs neither.
   */
  isPreferred?: boolean | 'in an editor';
  /** If set, the only URLs whose verdicts the fix may change in a template's other branches for production. */
  targetRegions?: Region[];
  /** The verdicts that it promises, which must then hold in every branch for production. */
  targets?: readonly TargetVerdict[];
}

/** What a check yields. `runChecks` completes it. */
export interface DraftFinding {
  range: Range;
  /** A function where it costs a look-up: most findings of a huge file are never shown. */
  message: string | (() => string);
  severity?: Severity;
  related?: { line: Line; message: string }[];
  /** For a report: the paths that the message gives only as "and 3 more". `count` includes those past the bound. */
  blocked?: { paths: readonly string[]; count: number };
  isFaded?: true;
  /** Changes nothing that any crawler is told, under either reading, and agrees with every other safe fix. */
  safeFix?: () => Fix;
  fixes?: () => Fix[];
  /** Other lines whose trouble only follows from this mistake. Later checks take them as accounted for. */
  consequences?: readonly Line[];
  /** Nothing else is worth saying about the file, so no later check runs. */
  endsChecking?: boolean;
  /** It reports a question that could not be answered, not a mistake. Every summary counts it. */
  cannotTell?: boolean;
  /** It has no bearing on the line's directive, which is still checked. */
  isInComment?: true;
}

export const messageOf = ({ message }: DraftFinding): string => (typeof message === 'string' ? message : message());

export interface Finding extends DraftFinding {
  check: Check;
  code: string;
  severity: Severity;
  line: number;
}

export interface CheckContext {
  model: Model;
  catalogue: Catalogue;
  document: Document;
  siteFacts: SiteFacts;
  budget: Budget;
  deadRules: DeadRules;
  /** Whether an earlier finding already tells what is wrong with the line. Such a line is no ground for another. */
  isAccountedFor: (line: Line) => boolean;
  /** Whether any finding so far is on the line. A fix is worked out after all checks have run. */
  hasFinding: (line: Line) => boolean;
}

interface Sample {
  text: string;
  /** Where the file lies, if that matters. */
  path?: string;
  /** Other files of the site, by path. */
  files?: Record<string, string>;
  /** The HTTP status that it is served with. */
  status?: number;
  /** The example is too long or strange to print; this is shown instead. */
  shownAs?: string;
}

interface Example extends Sample {
  /** The corrected file, which has no finding: its text, or whatever else differs from the faulty one. */
  fixed: string | Partial<Sample>;
}

/** Its stage is the list that it stands in: see stages.ts. */
export interface Check {
  code: string;
  /** The first is the default. */
  severities: [Severity, ...Severity[]];
  /** Markdown: one sentence that says when it fires, then why that matters. */
  explanation: string;
  /** Markdown: what its fixes do. */
  fix?: string;
  example: Example;
  /** It finds rules that do nothing. Such a rule is reported only if no branch or environment needs it. */
  findsDeadRules?: true;
  /** It is about a crawler's name. Its notes are not for the names that a stated policy lists. */
  isAboutName?: true;
  /**
   * Of a source's branches for production, which must have a finding before it is reported. By default, all that serve
   * its line. `first branch` is for a finding about the file as a whole, which each branch would repeat at its own top.
   */
  mustHoldIn?: 'any branch' | 'every branch' | 'first branch';
  /** Added to the message where the source has a line break before the finding, and the rendering has none. */
  ifBreakIsNotServed?: string;
  /** Its fix takes a proof of its own to work out, which a mere note must not cost each keystroke. */
  hasPlannedFix?: true;
  /** Which ignore comments are offered as fixes. By default, one for the line and one for the file. */
  offersIgnore?: 'for the file' | 'never';
  /** Its finding says that this was not read, which every summary must repeat. */
  leavesUnread?: 'source' | 'site';
  /** On a live site, how much of it runs only with a crawl. */
  needsCrawl?: 'wholly' | 'partly';
  find(context: CheckContext): Iterable<DraftFinding>;
}
