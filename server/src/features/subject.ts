import { parseVisitor, visitorNamed, type Visitor } from '../crawlers/visitor';
import type { Model } from '../matching/model';
import type { Surroundings } from '../site/surroundings';
import { attempt, Refusal } from '../syntax/refusal';
import type { Settings } from './settings';

/** What a feature works on. */
export interface Subject {
  model: Model;
  surroundings: Surroundings;
  settings: Settings;
}

/** The agents, or else the chosen crawlers. One that cannot be a token is reported and left out. */
export function visitorsAskedFor(
  { settings }: Subject,
  agents: readonly string[] = [],
): { visitors: Visitor[]; errors: string[] } {
  const parsed = (agents.length > 0 ? agents : settings.agents).map((agent) => attempt(() => parseVisitor(agent)));
  const visitors = parsed.filter((each): each is Visitor => !(each instanceof Refusal));
  const errors = parsed.filter((each) => each instanceof Refusal).map(({ message }) => message);
  return { visitors: visitors.length > 0 ? visitors : [visitorNamed('*')], errors };
}

/** The crawlers that verdicts are shown for unless a question names others. */
export function chosenVisitors(subject: Subject): Visitor[] {
  return visitorsAskedFor(subject).visitors;
}
