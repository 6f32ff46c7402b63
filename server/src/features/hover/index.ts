import { listVisitors, visitorsOf } from '../../crawlers/visitor';
import type { Position } from '../../protocol';
import type { Pause } from '../../site/host';
import type { Document } from '../../syntax/document';
import { fields, type Field } from '../../syntax/fields';
import { hasContent, isOpaque, type Line } from '../../syntax/line';
import { describePreferences, preferenceKeys } from '../../syntax/preferences';
import { google } from '../../syntax/readings';
import { parseRequest } from '../../syntax/urls';
import { capitalise, verdictWord } from '../../syntax/wording';
import { probeAt } from '../cursor';
import { explainEach } from '../explain';
import { foreignNote } from '../judge';
import { bullets, paragraphs, type Markup } from '../markup';
import type { Subject } from '../subject';
import { agentHover } from './agent';
import { ruleHover } from './rule';

export function fieldCard({ name, meaning, honouredBy, instead }: Field, { bold, text }: Markup): string {
  return paragraphs(
    `${bold(name)} · ${text(meaning)}`,
    `${bold('Honoured by:')} ${text(honouredBy)}`,
    instead && text(instead),
  );
}

/** What this line's value means here. */
function valueNote(document: Document, line: Line): string | undefined {
  if (isOpaque(line)) return undefined;
  if (preferenceKeys(line.field).length > 0) return `${capitalise(describePreferences(line.field, line.value))}.`;
  const group = line.field === fields.crawlDelay ? document.outline.groupAt(line.number) : undefined;
  const seconds = Number(line.value);
  if (!group || !(seconds > 0)) return undefined;
  const visitors = visitorsOf(group);
  const ignoring = visitors.filter(({ crawler }) => crawler?.crawlDelay === 'no');
  const note = `Asks ${listVisitors(visitors)} to fetch at most ${Math.floor(86_400 / seconds).toLocaleString('en')} pages a day.`;
  return ignoring.length > 0 ? `${note} ${listVisitors(ignoring)} will not comply.` : note;
}

/** For editors without the cursor lens, this is where a URL gets its verdicts. */
function urlHover(subject: Subject, position: Position, markup: Markup): string | undefined {
  const probe = probeAt(subject, position);
  const request = probe && probe.groupLine === undefined ? parseRequest(probe.url) : undefined;
  if (!probe || !request) return undefined;
  const rows = explainEach(subject.model, probe.visitors, request.path).map(({ agent, allowed, reason, details }) => {
    return `${markup.text(agent)}: ${markup.bold(verdictWord(allowed))} ${markup.text([`(${reason})`, ...details.slice(1)].join(' '))}`;
  });
  const foreign = foreignNote(subject.model, subject.surroundings, request);
  return paragraphs(foreign && markup.text(foreign), `${markup.code(request.path)}\n${bullets(rows)}`);
}

export async function hoverAt(
  subject: Subject,
  position: Position,
  markup: Markup,
  pause: Pause,
): Promise<string | undefined> {
  const { model } = subject;
  const { document } = model;
  const line = document.line(position.line);
  const url = urlHover(subject, position, markup);
  if (url || !hasContent(line) || position.character < line.start || position.character > line.end) return url;

  const field = line.field ?? google.fieldOf(line);
  if (!field) return undefined;
  const card = fieldCard(field, markup);
  if (line.number >= document.readLines.length)
    return paragraphs('Crawlers stop reading before this line, at 500 KiB.', card);
  const isOnName = position.character <= line.start + line.name.length;
  const group = document.outline.groupAt(line.number);
  const agent = group?.agents.find((each) => each.line.number === line.number);
  const rule = document.outline.ruleAt(line.number);
  const note = valueNote(document, line);
  const specific = rule
    ? await ruleHover(subject, rule, markup, pause)
    : group && agent && !isOpaque(line) && agentHover(model, group, agent, markup);
  return specific ? paragraphs(specific, isOnName && card) : paragraphs(note && markup.text(note), card);
}
