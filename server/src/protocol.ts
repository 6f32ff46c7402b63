/** Everything that the client and the server share. Lines and columns count from 0. */

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

/** A custom message: `types` exists only for the type checker. */
export interface Message<Params, Result> {
  method: string;
  types?: [Params, Result];
}

interface InDocument {
  textDocument: { uri: string };
}

export const languageId = 'robots-txt';

/** The URI scheme of a file that was fetched from a site. Its query is the site's origin. */
export const liveScheme = 'robots-live';

/** The URI scheme of a proposed edit or a report. */
export const previewScheme = 'robots-preview';

/** Templates that get the server's features while another extension owns their language. */
export const templateSuffixes = ['liquid', 'j2', 'erb', 'njk', 'twig', 'ejs', 'template', 'in'];

/** Commands that the server puts in lenses and actions, for a client that has them. */
export const clientCommands = {
  testUrl: 'robotsTxt.testUrl',
  showAccess: 'robotsTxt.showAccess',
  setPolicy: 'robotsTxt.setAiPolicy',
} as const;

export interface InitializationOptions {
  /** The client implements `clientCommands`, `readFile` and `readFolder`. */
  isRobotsLensClient?: boolean;
  /** Where a diagnostic's code links to; `{code}` is replaced. */
  checkLink?: string;
}

export type ReadingName = 'google' | 'rfc9309';

export interface UrlResult {
  url: string;
  agent: string;
  /** Null when `error` says why there is no verdict. */
  allowed: boolean | null;
  /** The deciding rule. */
  line: number | null;
  /** What else a reader must know before relying on the verdict. */
  notes?: string[];
  /** False when the URL belongs to another site. */
  governed?: false;
  error?: string;
}

export const testUrls: Message<
  InDocument & { urls: string[]; agents?: string[]; reading?: ReadingName },
  { results: UrlResult[] }
> = { method: 'robotsTxt/testUrls' };

export interface Explanation {
  agent: string;
  allowed: boolean;
  /** The deciding rule, else the first line of the group that was used. */
  line: number | null;
  /** The deciding rule in a few words. */
  reason: string;
  /** Sentences: the group, the rules that lost, and caveats. */
  details: string[];
}

/**
 * Without `agents`: the chosen crawlers, those that the file names, then the rest of the catalogue.
 * A crawler's name and a space before the URL narrow that list.
 */
export const explainUrl: Message<
  InDocument & { url: string; agents?: string[]; groupLine?: number },
  { explanations: Explanation[]; error?: string }
> = { method: 'robotsTxt/explainUrl' };

export interface Grid {
  agents: string[];
  rows: GridRow[];
  /** Problems with the agents that were asked for. */
  errors: string[];
}

export interface GridRow {
  url: string;
  /** One letter an agent: `a` allowed, `b` blocked; in upper case where the verdict has a caveat. */
  verdicts: string;
  /** Why the row has no verdicts: it is no URL, or another site's. */
  message?: string;
}

export const urlGrid: Message<InDocument & { urls: string[]; agents?: string[] }, Grid> = {
  method: 'robotsTxt/urlGrid',
};

export const urlCsv: Message<InDocument & { urls: string[]; agents?: string[] }, string> = {
  method: 'robotsTxt/urlCsv',
};

export interface CursorAnswer {
  url: string;
  /** The URL and its verdicts, in one line. */
  title: string;
  /** Set on a rule: the first line of its group. */
  groupLine?: number;
  deciding: { line: number; allowed: boolean }[];
}

/** With `foreignLine`, the cursor is in another file, on a line with that text. */
export const cursor: Message<InDocument & { position: Position; foreignLine?: string }, CursorAnswer | null> = {
  method: 'robotsTxt/cursor',
};

export type AccessLevel = 'open' | 'partly-blocked' | 'blocked';

export interface CrawlerAccess {
  agent: string;
  operator: string;
  access: AccessLevel;
  /** The level in the words that fit: a control token states a preference. */
  label: string;
  /** Which group it follows, in a word or two. */
  group: string;
  /** The same with the reason, to follow its name. */
  reason: string;
  line: number | null;
  /** What blocking it does. */
  effect: string;
  /** Set when it is documented not to obey, or not always. */
  caveat?: string;
  /** Known only from a community list, retired, or minor, and not named in the file. */
  longTail: boolean;
}

export interface AccessSection {
  purpose: string;
  title: string;
  summary: string;
  crawlers: CrawlerAccess[];
  /** Content-Signal and Content-Usage lines. */
  signals: { text: string; meaning: string; line: number }[];
}

export interface AccessReport {
  summary: string;
  searchClosed: boolean;
  notes: string[];
  sections: AccessSection[];
}

export const access: Message<InDocument, AccessReport | null> = { method: 'robotsTxt/access' };

export type PolicyPurpose = 'ai-training' | 'ai-search' | 'ai-user-fetch' | 'ai-agent';

export interface Policy {
  block: PolicyPurpose[];
  allow: PolicyPurpose[];
}

export const policyChoices: Message<object, { title: string; detail: string; policy: Policy }[]> = {
  method: 'robotsTxt/policyChoices',
};

export interface PolicyPlan {
  edits: TextEdit[];
  text: string;
  summary: string;
  costs: string[];
}

export const planPolicy: Message<InDocument & { policy: Policy }, PolicyPlan | { refusal: string }> = {
  method: 'robotsTxt/planPolicy',
};

export const removeDeadRules: Message<InDocument, { edits: TextEdit[]; fixed: number } | { refusal: string }> = {
  method: 'robotsTxt/removeDeadRules',
};

/** The document against `before`: the text of an earlier version, or the URL of a live site. */
export const diff: Message<
  InDocument & { before: { text: string } | { url: string }; beforeName: string },
  { summary: string; markdown: string } | { refusal: string }
> = { method: 'robotsTxt/diff' };

export const fetchLive: Message<
  { url: string },
  { origin: string; text: string; meaning?: string } | { refusal: string }
> = { method: 'robotsTxt/fetchLive' };

export const knownSite: Message<InDocument, string | null> = { method: 'robotsTxt/knownSite' };

/** Server to client, for files that only the editor can reach. Null when missing; content has one character for each byte. */
export const readFile: Message<{ uri: string; maxBytes: number }, string | { tooLarge: true } | null> = {
  method: 'robotsTxt/readFile',
};

export const readFolder: Message<{ uri: string }, { name: string; isFolder: boolean }[]> = {
  method: 'robotsTxt/readFolder',
};

/** VS Code draws `$(name)` in a title as an icon. */
export function withoutIcons(title: string): string {
  return title.replace(/\$\((?=[\w-]+(~\w+)?\))/g, '\\$&');
}

/** VS Code draws `[text](target)` in a notification as a link, which can run a command. */
export function withoutLinks(message: string): string {
  return message.replaceAll('](', '] (');
}
