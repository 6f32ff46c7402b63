import { oncePer } from '../support/collections';
import { isUtf16, type Document } from './document';
import { fieldNear, fields, isRuleField } from './fields';
import { contentOf, hasContent, hasHole, type Line } from './line';

/** Each but the first two can follow "The file is". */
export type ContentKind =
  | 'robots'
  | 'UTF-16'
  | 'an HTML page'
  | 'an XML document'
  | 'JSON'
  | 'YAML'
  | 'source code'
  | 'rich text'
  | 'ordinary text'
  | 'binary data'
  | 'an unresolved merge conflict';

/** The lines with content but no known field. */
export const linesWithoutField = oncePer((document: Document): Line[] =>
  document.linesWith(undefined).filter((line) => hasContent(line) && !hasHole(line)),
);

/** A line that git wrote around two versions of some lines. A row of such signs alone is only a decoration. */
export function conflictMarkerIn(document: Document): Line | undefined {
  return linesWithoutField(document).find(({ text }) => /^\uFEFF?(?:<{7}|>{7}) [^<>]+$/.test(text));
}

function startsAsHtml(head: string): boolean {
  const afterComment = head.startsWith('<!--') ? head.slice(head.indexOf('-->') + 3).trimStart() : head;
  return /^(?:<\?xml[^>]*>\s*)?<(?:!doctype|html|head|body)\b/i.test(afterComment);
}

const statement =
  /^(?:import\s.*(?:['"]|\sfrom\s)|import [\w.({]+;?$|from \S+ import |export (?:default|const|async|function|\{)|(?:const|let|var) [\w${[].*=|(?:async )?(?:function|def|func) [\w$]+ ?\(|class \w.*[{:]$|module\.exports|package [\w.]+;?$|using [\w.]+;|<\?php|['"]use \w+['"])/;

/** Code can hold a whole robots.txt as a string, but only after a statement of its own. */
function isSourceCode(document: Document): boolean {
  const firstAgent = document.linesWith(fields.userAgent)[0]?.number ?? Infinity;
  return (
    document.text.startsWith('#!/') ||
    document
      .linesWith(undefined)
      .some((line) => line.number < firstAgent && statement.test(contentOf(line).slice(0, 300)))
  );
}

/** Whether the line is a directive, or a slip away from one. */
function isMeantAsDirective(line: Line): boolean {
  const field = line.field ?? fieldNear(line.name) ?? fieldNear(/^[\w-]*/.exec(line.name)?.[0] ?? '');
  if (field === fields.userAgent) return line.separator !== 'none';
  return (isRuleField(field) || field === fields.sitemap) && /[/*]/.test(contentOf(line));
}

/** A key with nothing after it, above a list or an indented key. */
function opensYamlBlock(document: Document, line: Line): boolean {
  const below = document.line(line.number + 1);
  if (line.separator !== 'colon' || line.value !== '' || !/^[\w.-]+$/.test(line.name)) return false;
  return contentOf(below).startsWith('- ') || (below.start > line.start && below.separator === 'colon');
}

const isSentence = (line: Line): boolean => /^(?:\S+\s+){4}\S/.test(contentOf(line));

/** Judged by the lines that have no known field. A robots.txt may have some, and may have many if it has groups. */
function kindOfText(document: Document): ContentKind {
  const strays = linesWithoutField(document);
  if (conflictMarkerIn(document)) return 'an unresolved merge conflict';
  if (isSourceCode(document)) return 'source code';
  if (strays.length === 0) return 'robots';
  const hasGroup = document.linesWith(fields.userAgent).some(({ value }) => !/^["']/.test(value));
  if (!hasGroup && strays.some((line) => opensYamlBlock(document, line))) return 'YAML';
  const isAllStray = document.readLines.every((line) => !line.field);
  const sentences = strays.filter(isSentence).length;
  // A few words are an error page when a server sends them, and a file being started when a person types them.
  if (sentences < 3 && strays.length < 10 && !(document.origin.isServed && isAllStray)) return 'robots';
  // An article about robots.txt quotes a few directives.
  const mostDirectives = sentences >= 10 ? sentences / 2 : 0;
  let directives = 0;
  return document.readLines.some((line) => isMeantAsDirective(line) && ++directives > mostDirectives)
    ? 'robots'
    : 'ordinary text';
}

/** What the file really is. Servers answer /robots.txt with all of these. */
export const contentKindOf = oncePer((document: Document): ContentKind => {
  if (isUtf16(document.origin.undecodable ?? document.text)) return 'UTF-16';
  const head = document.text.slice(0, 4096).trimStart();
  if (startsAsHtml(head)) return 'an HTML page';
  if (head.startsWith('{\\rtf')) return 'rich text';
  if (document.outline.groups.length === 0) {
    if (/[\0-\x08\x0E-\x19]/.test(head)) return 'binary data';
    if (/^<(?:\?xml|(?:urlset|sitemapindex|rss|feed|Error)[\s>]|[\w:]+\s+xmlns)/.test(head)) return 'an XML document';
    if (/^<[a-z][a-z\d]*[\s/>]/i.test(head)) return 'an HTML page';
    if (/^(?:\{\s*["}]|\[\s*(?:\{\s*)?["\]])/.test(head)) return 'JSON';
  }
  return kindOfText(document);
});
