import type { Fix } from '../checks/check';
import type { Problem } from '../checks/run';
import { ignoreInFile, ignoreOnLine } from '../checks/support/ignore-fixes';
import { isAi } from '../crawlers/catalogue';
import { listVisitors, visitorOn } from '../crawlers/visitor';
import { dependsOnTags } from '../matching/certainty';
import { verdictFor } from '../matching/verdict';
import type { Position } from '../protocol';
import { expectationOn } from '../syntax/comments';
import type { Document } from '../syntax/document';
import { insertAfter } from '../syntax/edits';
import { hasContent } from '../syntax/line';
import { parseRequest } from '../syntax/urls';
import { clip, verdictWord } from '../syntax/wording';
import { probeAt } from './cursor';
import type { Subject } from './subject';

export interface QuickFix extends Fix {
  isSafe?: boolean;
}

export function fixesFor(document: Document, { finding }: Problem): QuickFix[] {
  // The editor would write back a mark in place of each character that it could not decode.
  if (document.origin.undecodable !== undefined && document.text.includes('\uFFFD')) return [];
  const fixes: QuickFix[] = [
    ...(finding.safeFix ? [{ ...finding.safeFix(), isSafe: true }] : []),
    ...(finding.fixes?.() ?? []),
  ];
  if (!document.isOverLimit) return fixes;
  return fixes.map(({ title, edits, isSnippet }) => ({
    title: `${title} (moves the 500 KiB cut, which changes the rules there)`,
    edits,
    isSnippet,
  }));
}

export function ignoreFixesFor(document: Document, { code, line: lineNumber, finding }: Problem): Fix[] {
  if (finding.standing === 'alone' || document.isOverLimit || code === 'wrong-encoding') return [];
  const line = document.line(lineNumber);
  const canCarryComment = hasContent(line) && !line.tag && code !== 'blocks-everything';
  return [...(canCarryComment ? [ignoreOnLine(line, code)] : []), ignoreInFile(document, code)];
}

/** Writes the verdicts under the cursor into the file as expectations. */
export function pinAt(subject: Subject, position: Position): Fix | undefined {
  const { model } = subject;
  const { document } = model;
  const line = document.line(position.line);
  const probe = expectationOn(line) || document.isOverLimit ? undefined : probeAt(subject, position);
  const path = probe && parseRequest(probe.url)?.path;
  if (!probe || !path) return undefined;
  const visitors = probe.visitors
    .slice(0, 4)
    .filter((visitor) => !dependsOnTags(document, model.rulesFor(visitor), path));
  const url = probe.url.startsWith('/') && !probe.url.includes('#') ? probe.url : path;
  const texts = visitors.map(
    (visitor) => `# expect: ${visitor.name} ${verdictWord(verdictFor(model, visitor, path).allowed)} ${url}`,
  );
  if (texts.length === 0) return undefined;
  return {
    title: `Pin the verdict on ${clip(url, 40)} for ${listVisitors(visitors)} as an expectation`,
    edits: [insertAfter(document, line, texts)],
  };
}

/** An AI policy is offered where one would be written by hand. */
export function suggestsPolicy({ outline }: Document, { line }: Position): boolean {
  const agent = outline.groupAt(line)?.agents.find((each) => each.line.number === line);
  const visitor = agent && visitorOn(agent);
  return visitor?.token === '*' || (visitor?.crawler !== undefined && isAi(visitor.crawler));
}
