import { groupBy } from './collections';
import { isPlainPattern } from './escapes';
import { fields, isRuleField } from './fields';
import { lengthWithin } from './limits';
import { parseLine, type Line } from './line';
import type { Reading } from './readings';

export interface Agent {
  readonly line: Line;
  readonly token: string;
}

export interface Rule {
  readonly line: Line;
  readonly allow: boolean;
  /** As the reading spells it. Empty where the rule only ends a run of agents, or its value is a template tag. */
  readonly pattern: string;
}

export interface Group {
  readonly agents: [Agent, ...Agent[]];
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
  private readonly byToken: Map<string, { group: Group }[]>;

  /** Rules that `sibling` spells alike are shared with it, and so are whole lists of them. */
  constructor(
    lines: readonly Line[],
    readonly reading: Reading,
    sibling?: Grouping,
  ) {
    const siblingRules = new Array<Rule | undefined>(lines.length);
    for (const group of sibling?.groups ?? []) for (const rule of group.rules) siblingRules[rule.line.number] = rule;

    let current: Group | undefined;
    for (const whole of lines) {
      const line = whole.text.length * 3 > reading.maxLineBytes ? cutLine(whole, reading.maxLineBytes) : whole;
      const field = reading.fieldOf(line);
      if (field === fields.userAgent) {
        const agent = { line, token: line.tag === 'value' ? '' : reading.tokenOf(line.value) };
        if (current?.rules.length === 0) current.agents.push(agent);
        else {
          if (current) current.end = line.number;
          this.groups.push((current = { agents: [agent], rules: [], start: line.number, end: lines.length }));
        }
      } else if (isRuleField(field)) {
        const value = line.tag === 'value' ? '' : line.value;
        const pattern = isPlainPattern(value) ? value : reading.spellPattern(value);
        const twin = siblingRules[line.number];
        const rule = twin?.pattern === pattern ? twin : { line, allow: field === fields.allow, pattern };
        (current?.rules ?? this.orphans).push(rule);
      }
    }
    for (const group of this.groups) {
      const twins = sibling?.groupAt(group.start)?.rules;
      if (twins?.length === group.rules.length && twins.every((rule, at) => rule === group.rules[at]))
        group.rules = twins;
    }
    const mentions = this.groups.flatMap((group) => tokensOf(group).map((token) => ({ token, group })));
    this.byToken = groupBy(mentions, ({ token }) => token);
  }

  get tokens(): Iterable<string> {
    return this.byToken.keys();
  }

  names(token: string): boolean {
    return this.byToken.has(token);
  }

  groupsNaming(token: string): Group[] {
    return this.byToken.get(token)?.map(({ group }) => group) ?? [];
  }

  groupAt(lineNumber: number): Group | undefined {
    const group = this.groups[lastAtOrBefore(this.groups, lineNumber, ({ start }) => start)];
    return group && lineNumber < group.end ? group : undefined;
  }

  ruleAt(lineNumber: number): Rule | undefined {
    const rules = this.groupAt(lineNumber)?.rules ?? this.orphans;
    const rule = rules[lastAtOrBefore(rules, lineNumber, ({ line }) => line.number)];
    return rule?.line.number === lineNumber ? rule : undefined;
  }
}

function cutLine(line: Line, bytes: number): Line {
  const kept = lengthWithin(line.text, bytes);
  return kept === line.text.length || line.tag ? line : parseLine(line.number, line.text.slice(0, kept));
}

function lastAtOrBefore<Item>(items: readonly Item[], lineNumber: number, lineOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lineOf(items[middle] as Item) <= lineNumber) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function tokensOf(group: Group): string[] {
  return [...new Set(group.agents.map(({ token }) => token))].filter(Boolean);
}
