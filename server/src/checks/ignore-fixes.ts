import type { Document } from '../syntax/document';
import { insertBefore, rangeOn, replace } from '../syntax/editing/edits';
import type { Line } from '../syntax/line';
import type { Fix } from './check';

/** The comment goes on the line itself: a line of its own would end a list of agents for Yandex. */
export function ignoreOnLine(line: Line, code: string): Fix {
  const end = line.text.length;
  return {
    title: `Ignore ${code} on this line`,
    isIgnore: true,
    edits: [replace(rangeOn(line, end, end), ` # robots-lens: ignore ${code}`)],
  };
}

export function ignoreInFile(document: Document, code: string): Fix {
  return {
    title: `Ignore ${code} in this file`,
    edits: [insertBefore(document, document.line(0), [`# robots-lens: ignore-file ${code}`])],
  };
}
