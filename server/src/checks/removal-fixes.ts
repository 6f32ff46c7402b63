import { Document } from '../syntax/document';
import { ownLinesOf, removeGroup, removeRules } from '../syntax/editing/group-edits';
import { hasOwnComment, removalVerb, removeLine } from '../syntax/editing/line-comments';
import type { Group } from '../syntax/groups';
import type { Line } from '../syntax/line';
import type { DraftFinding, Fix } from './check';

export function lineRemoval(document: Document, line: Line, why = ''): Fix {
  return { title: `${removalVerb(document, [line])} this line${why}`, edits: removeLine(document, line) };
}

/** `what` follows the verb. */
export function rulesRemoval(document: Document, lines: readonly Line[], what: string): Fix {
  return { title: `${removalVerb(document, lines)} ${what}`, edits: removeRules(document, lines) };
}

export function groupRemoval(document: Document, group: Group, why = ''): Fix {
  const verb = removalVerb(document, ownLinesOf(document, group));
  return { title: `${verb} this group${why}`, edits: removeGroup(document, group) };
}

/** A comment may say why its line is there, so only the author may remove that line. */
export function safeUnlessCommented(
  document: Document,
  lines: readonly Line[],
  fix: () => Fix,
): Pick<DraftFinding, 'safeFix' | 'fixes'> {
  return lines.some((line) => hasOwnComment(document, line)) ? { fixes: () => [fix()] } : { safeFix: fix };
}
