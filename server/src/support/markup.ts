import { clip, lineLabel } from './wording';

/** Writes for a reader of Markdown or of plain text. Whatever goes through it stays text. */
export interface Markup {
  text: (text: string) => string;
  code: (text: string) => string;
  bold: (text: string) => string;
  link: (text: string, url: string) => string;
  /** "line 3" of the file that a report is about. The editor makes its link go there. */
  line: (line: { sourceLine: number }) => string;
}

const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ');
const escape = (text: string): string =>
  oneLine(text).replace(/[\\`*_[\]<>#|~&!$@]|:(?=\/\/)|(?<=\/)\/|(?<=www)\./g, '\\$&');

export const markdown: Markup = {
  text: escape,
  code(text) {
    const content = oneLine(clip(text, 200));
    const fence = '`'.repeat(Math.max(0, ...(content.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
    const gap = /^[` ]|[` ]$|^$/.test(content) ? ' ' : '';
    return fence + gap + content + gap + fence;
  },
  bold: (text) => `**${escape(text)}**`,
  link: (text, url) => `[${escape(text)}](${url})`,
  line: (line) => `[${lineLabel(line)}](#L${line.sourceLine + 1})`,
};

export const plainText: Markup = {
  text: (text) => text,
  code: (text) => clip(text, 200),
  bold: (text) => text,
  link: (text, url) => `${text} (${url})`,
  line: lineLabel,
};

export function paragraphs(...blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}
