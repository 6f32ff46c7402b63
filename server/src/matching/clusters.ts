import type { Group, Grouping } from '../syntax/groups';
import type { Reading } from '../syntax/readings';
import { entriesOf, indexPageExtra, type Entry } from './entry';
import { RuleIndex } from './rule-index';

/** Groups that agents link, directly or not. One index serves them all, however the agents mix them. */
export interface Cluster {
  /** In file order. */
  groups: [Group, ...Group[]];
  index?: RuleIndex;
}

export function clusterGroups(grouping: Grouping): Map<Group, Cluster> {
  const clusters = new Map<Group, Cluster>();
  const followed = new Set<string>();
  for (const seed of grouping.groups) {
    if (clusters.has(seed)) continue;
    const cluster: Cluster = { groups: [seed] };
    clusters.set(seed, cluster);
    // The list grows while it is walked.
    for (const { agents } of cluster.groups) {
      for (const { token } of agents) {
        const naming = grouping.groupsNaming(token);
        if (naming.length < 2 || followed.has(token)) continue;
        followed.add(token);
        for (const linked of naming) {
          if (!clusters.has(linked)) cluster.groups.push(linked);
          clusters.set(linked, cluster);
        }
      }
    }
    cluster.groups.sort((one, other) => one.start - other.start);
  }
  return clusters;
}

/** Whether two readings' clusters would build equal indexes. */
export function areReadAlike({ groups }: Cluster, other: Cluster): boolean {
  const isAlike = ({ rules }: Group, at: number): boolean =>
    rules === other.groups[at]?.rules && !rules.some(indexPageExtra);
  return groups.length === other.groups.length && groups.every(isAlike);
}

/** Takes over the entries of `earlier`, an index of the version before, for the rules that an edit left alone. */
export function buildIndex({ groups }: Cluster, reading: Reading, earlier?: RuleIndex): RuleIndex {
  const old = earlier?.entries ?? [];
  const entries: Entry[] = [];
  let at = 0;
  for (const { rules, start } of groups) {
    for (const rule of rules) {
      while (at < old.length && (old[at] as Entry).rule.line.number < rule.line.number) at++;
      const known = entries.length;
      while (old[at]?.rule === rule && old[at]?.group === start) entries.push(old[at++] as Entry);
      if (entries.length === known) for (const entry of entriesOf(rule, reading, start)) entries.push(entry);
    }
  }
  return new RuleIndex(entries, earlier);
}
