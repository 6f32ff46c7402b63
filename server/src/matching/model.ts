import { select, type Selection, type Visitor } from '../crawlers/visitor';
import { remembered, uniqueBy } from '../syntax/collections';
import { Document, type Origin } from '../syntax/document';
import { tokensOf, type Group, type Grouping, type Rule } from '../syntax/groups';
import { parseLine } from '../syntax/line';
import type { Reading } from '../syntax/readings';
import { entriesOf, indexPageExtra, type Entry } from './entry';
import { RuleIndex } from './rule-index';
import { RuleSet } from './rule-set';

/** Groups that agents link, directly or not. One index serves them all, however the agents mix them. */
interface Cluster {
  groups: Group[];
  index?: RuleIndex;
}

interface View {
  grouping: Grouping;
  clusters: Map<Group, Cluster>;
  byToken: Map<string, RuleSet>;
  /** Tokens with the same groups share a set. */
  byGroups: Map<string, RuleSet>;
  byGroup: Map<Group, RuleSet[]>;
}

/** Blocks everything without standing in any file. */
export const closure: Rule = { line: parseLine(-1, 'Disallow: /'), allow: false, pattern: '/' };

/** What one version of a file does. Every feature asks this model; its parts are built on first use. */
export class Model {
  private readonly views = new Map<Reading, View>();

  /** `closedTo` is for a site whose file could not be had: under those readings nothing may be fetched. */
  constructor(
    readonly document: Document,
    private readonly closedTo: readonly Reading[] = [],
  ) {}

  static parse(text: string, origin?: Origin): Model {
    return new Model(new Document(text, origin));
  }

  withText(text: string): Model {
    return new Model(this.document.withText(text));
  }

  /** The rules of the groups that name `token`; none if no group does. */
  rulesNaming(token: string, reading: Reading): RuleSet {
    const view = this.view(reading);
    return remembered(view.byToken, token, () => {
      const groups = view.grouping.groupsNaming(token);
      return remembered(view.byGroups, groups.map(({ start }) => start).join(), () => this.makeSet(view, groups));
    });
  }

  selectionFor(visitor: Visitor): Selection {
    return select(this.document.grouping(visitor.reading), visitor);
  }

  rulesFor(visitor: Visitor): RuleSet {
    return this.rulesNaming(this.selectionFor(visitor).token, visitor.reading);
  }

  /** Each distinct set in which the line's group takes part. */
  setsAt(lineNumber: number, reading: Reading): RuleSet[] {
    const view = this.view(reading);
    const group = view.grouping.groupAt(lineNumber);
    if (!group) return [];
    return view.byGroup.get(group) ?? this.findSets(view, group);
  }

  private findSets(view: View, group: Group): RuleSet[] {
    const sets = tokensOf(group).map((token) => this.rulesNaming(token, view.grouping.reading));
    return remembered(view.byGroup, group, () => uniqueBy(sets, (set) => set));
  }

  private view(reading: Reading): View {
    let view = this.views.get(reading);
    if (!view) {
      const grouping = this.document.grouping(reading);
      view = {
        grouping,
        clusters: clusterGroups(grouping),
        byToken: new Map(),
        byGroups: new Map(),
        byGroup: new Map(),
      };
      this.views.set(reading, view);
    }
    return view;
  }

  private makeSet({ grouping: { reading }, clusters }: View, groups: Group[]): RuleSet {
    const cluster = groups[0] && clusters.get(groups[0]);
    if (!cluster) return RuleSet.of(reading, this.closedTo.includes(reading) ? [closure] : []);
    const getIndex = (): RuleIndex => (cluster.index ??= this.sharedIndex(cluster) ?? buildIndex(cluster, reading));
    if (groups.length === cluster.groups.length) return new RuleSet(reading, groups, getIndex);
    const members = new Set<readonly Rule[]>(groups.map(({ rules }) => rules));
    return new RuleSet(reading, groups, getIndex, (entry) => members.has(entry.siblings));
  }

  /** The other reading's index, where both see the very same rules. */
  private sharedIndex({ groups }: Cluster): RuleIndex | undefined {
    for (const { grouping, clusters } of this.views.values()) {
      const twinGroup = grouping.groupAt(groups[0]?.start ?? 0);
      const twin = twinGroup && clusters.get(twinGroup);
      if (!twin?.index || twin.groups.length !== groups.length) continue;
      const isSame = groups.every(({ rules }, at) => rules === twin.groups[at]?.rules && !rules.some(indexPageExtra));
      if (isSame) return twin.index;
    }
    return undefined;
  }
}

function buildIndex({ groups }: Cluster, reading: Reading): RuleIndex {
  const entries: Entry[] = [];
  for (const { rules } of groups) for (const rule of rules) entries.push(...entriesOf(rule, reading, rules));
  return new RuleIndex(entries);
}

function clusterGroups(grouping: Grouping): Map<Group, Cluster> {
  const clusters = new Map<Group, Cluster>();
  const followed = new Set<string>();
  for (const seed of grouping.groups) {
    if (clusters.has(seed)) continue;
    const cluster: Cluster = { groups: [seed] };
    clusters.set(seed, cluster);
    // The list grows while it is walked.
    for (const { agents } of cluster.groups) {
      for (const { token } of agents) {
        if (followed.has(token)) continue;
        followed.add(token);
        for (const linked of grouping.groupsNaming(token)) {
          if (!clusters.has(linked)) cluster.groups.push(linked);
          clusters.set(linked, cluster);
        }
      }
    }
    cluster.groups.sort((one, other) => one.start - other.start);
  }
  return clusters;
}
