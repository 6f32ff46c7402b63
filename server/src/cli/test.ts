import { parseVisitor } from '../crawlers/visitor';
import { defaultSettings } from '../features/settings';
import { testUrls } from '../features/test-urls';
import type { UrlResult } from '../protocol';
import { remembered } from '../syntax/collections';
import { decode } from '../syntax/document';
import { contentOf } from '../syntax/line';
import { readingNamed } from '../syntax/readings';
import { Refusal } from '../syntax/refusal';
import { clip, count, number, verdictWord } from '../syntax/wording';
import { oneOf, parseFlags, usageError, type ExitCode } from './command';
import { isAddress, loadSource, notesOn, readBytes, type Source } from './sources';
import { complain, inline, paint, print, printJson, tell, visible } from './terminal';

async function readUrls(name: string): Promise<string[]> {
  const { text, undecodable } = decode(await readBytes(name));
  if (undecodable !== undefined) throw new Refusal(`Cannot read ${name}: it is not UTF-8.`);
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'));
}

function printText({ model, surroundings }: Source, results: readonly UrlResult[]): void {
  const width = results.slice(0, 100).reduce((widest, { agent }) => Math.max(widest, agent.length), 0);
  const verdicts = { allowed: paint('green', 'allowed'), blocked: paint('red', 'blocked') };
  const causes = new Map<number, string>();
  const causeOf = ({ allowed, line }: UrlResult): string => {
    if (line === null) return allowed && !surroundings.trouble ? 'no rule' : "the site's answer";
    return remembered(causes, line, () => inline(`line ${line + 1}: ${clip(contentOf(model.document.line(line)))}`));
  };
  const rows = results.map((result) => {
    const { url, agent, allowed, notes = [] } = result;
    if (allowed === null) return '';
    return `${verdicts[allowed ? 'allowed' : 'blocked']}  ${inline(`${agent.padEnd(width)}  ${url}`)}  (${causeOf(result)})${notes.map((note) => ` ${inline(note)}`).join('')}\n`;
  });
  print(rows.join(''));
}

export async function test(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseFlags(args, {
    urls: { type: 'string' },
    agent: { type: 'string', multiple: true },
    reading: { type: 'string' },
    expect: { type: 'string' },
    format: { type: 'string', default: 'text' },
  });
  const format = oneOf('format', values.format, ['text', 'json', 'csv']);
  const expected = values.expect === undefined ? undefined : oneOf('expect', values.expect, ['allowed', 'blocked']);
  const reading = values.reading === undefined ? undefined : readingNamed(values.reading);
  const [name, ...given] = positionals;
  if (name === undefined) throw usageError('test needs a robots.txt: a file, - or a URL');
  if (name === '-' && values.urls === '-')
    throw new Refusal('The file and --urls cannot both come from standard input.');
  const urls = given.concat(values.urls === undefined ? [] : await readUrls(values.urls));
  // A page's address alone asks about that page.
  if (urls.length === 0 && values.urls === undefined && isAddress(name) && !name.endsWith('/robots.txt'))
    urls.push(name);
  if (urls.length === 0) throw usageError('test needs at least one URL or path');

  const visitors = (values.agent ?? defaultSettings.agents).map((agent) => parseVisitor(agent, reading));
  const source = await loadSource(name);
  const results = testUrls(source, urls, visitors);
  const notes = notesOn(source);
  if (format === 'json') {
    for (const result of results) if (result.line !== null) result.line++;
    printJson({ results, notes });
  } else {
    if (format === 'csv') print(visible((await import('../features/csv')).resultsAsCsv(results)));
    else printText(source, results);
    for (const note of notes) tell(note);
  }

  const errors = new Set(results.flatMap(({ error }) => error ?? []));
  for (const error of errors) complain(error);
  const failed = results.filter(
    ({ allowed }) => expected && allowed !== null && verdictWord(allowed) !== expected,
  ).length;
  if (failed > 0) tell(`${number(failed)} of ${count(results.length, 'verdict')} not ${expected ?? ''} as expected.`);
  return errors.size > 0 ? 2 : failed > 0 ? 1 : 0;
}
