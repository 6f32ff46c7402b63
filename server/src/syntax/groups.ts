import { firstWhere } from '../support/collections';
import { fields, isRuleField } from './fields';
import { lengthWithin } from './limits';
import { parseLine, type Line } from './line';
import type { Reading } from './readings';

export interface AgentLine {
  readonly line: Line;
  readonly token: string;
}

export interface Rule {
  readonly line: Line;
  readonly allow: boolean;
  /** As the reading spells it. Empty where the rule only ends a run of agents, or its value has a hole. */
  readonly pattern: string;
}

export interface Group {
  readonly agents: [AgentLine, ...AgentLine[]];
  rules: Rule[];
  /** The number of its first User-agent line. */
  readonly start: number;
  /** The number of the line at which the next group starts, or crawlers stop reading. */
  end: number;
}

/** A file's groups under one reading. */
export class Grouping {
  readonly groups: Group[] = [];
  /** Rules before the first User-agent. */
  readonly orphans: Rule[] = [];
  private readonly byLine: readonly (Rule | undefined)[];
  private readonly byToken = new Map<string, Group[]>();

  /** Rules that `sibling`, the other reading of these lines, reads alike are one object, so that work on them is shared. */
  constructor(
    lines: readonly Line[],
    readonly reading: Reading,
    sibling?: Grouping,
  ) {
    const byLine = (this.byLine = new Array<Rule | undefined>(lines.length).fill(undefined));
    let current: Group | undefined;
    for (const whole of lines) {
      const line = whole.end * 3 > reading.maxLineBytes ? cutLine(whole, reading.maxLineBytes) : whole;
      const field = reading.fieldOf(line);
      if (field === fields.userAgent) {
        const agent = { line, token: line.hole === 'value' ? '' : reading.tokenOf(line.value) };
        if (current?.rules.length === 0) current.agents.push(agent);
        else {
          if (current) current.end = line.number;
          this.groups.push((current = { agents: [agent], rules: [], start: line.number, end: lines.length }));
        }
      } else if (isRuleField(field)) {
        const value = line.hole === 'value' ? '' : line.value;
        const pattern = line.isPlain ? value : reading.spellPattern(value);
        const rule = ifEqual(sibling?.byLine[line.number], line, pattern) ?? {
          line,
          allow: field === fields.allow,
          pattern,
        };
        byLine[line.number] = rule;
        (current?.rules ?? this.orphans).push(rule);
      }
    }
    for (const group of this.groups) {
      for (const { token } of group.agents) {
        const naming = this.byToken.get(token);
        if (!naming && token) this.byToken.set(token, [group]);
        else if (naming?.at(-1) !== group) naming?.push(group);
      }
      const twin = sibling?.groupAt(group.start);
      const twins = twin?.start === group.start ? twin.rules : undefined;
      if (twins?.length === group.rules.length && twins.every((rule, at) => rule === group.rules[at]))
        group.rules = twins;
    }
  }

  get tokens(): Iterable<string> {
    return this.byToken.keys();
  }

  names(token: string): boolean {
    return this.byToken.has(token);
  }

  groupsNaming(token: string): readonly Group[] {
    return this.byToken.get(token) ?? [];
  }

  groupAt(lineNumber: number): Group | undefined {
    const group = this.groups[firstWhere(this.groups, ({ end }) => end > lineNumber)];
    return group && lineNumber >= group.start ? group : undefined;
  }

  agentAt(lineNumber: number): AgentLine | undefined {
    return this.groupAt(lineNumber)?.agents.find(({ line }) => line.number === lineNumber);
  }

  ruleAt(lineNumber: number): Rule | undefined {
    return this.byLine[lineNumber];
  }
}

function ifEqual(known: Rule | undefined, line: Line, pattern: string): Rule | undefined {
  return known?.line === line && known.pattern === pattern ? known : undefined;
}

function cutLine(line: Line, bytes: number): Line {
  const kept = lengthWithin(line.text, bytes);
  return kept === line.text.length || line.hole ? line : parseLine(line.number, line.text.slice(0, kept));
}
