/** A policy's own lines get no notes: their author chose the policy, and not each line. */

import type { Model } from '../matching/model';
import { commitmentsIn } from '../planning/policies/commitments';
import { isWithin } from '../planning/policies/folders';
import { crawlersCalled } from '../planning/policies/names';
import { memoized, remembered } from '../support/collections';
import type { Group } from '../syntax/groups';
import type { Finding } from './check';

/** Leaves out what is said of a name in the list, of a rule that the block outweighs, and of a copy whose original has the finding. */
export function withoutPolicyNotes(model: Model, findings: Finding[]): Finding[] {
  const { catalogue, document } = model;
  const foldersByToken = new Map<string, string[]>();
  for (const { statement, folder } of findings.length > 0 ? commitmentsIn(model) : [])
    for (const { token } of crawlersCalled(catalogue, statement.names))
      remembered(foldersByToken, token, () => []).push(...(statement.verb === 'block' ? [folder] : []));
  if (foldersByToken.size === 0) return findings;
  /** Undefined if the group names a crawler that no statement is about. */
  const foldersBlockedIn = memoized((group: Group): string[] | undefined => {
    const all = catalogue.crawlersOf(group).map(({ token }) => foldersByToken.get(token));
    return all.every((each) => each !== undefined)
      ? all[0]?.filter((folder) => all.every((each) => each.includes(folder)))
      : undefined;
  });
  const foldersAt = ({ line }: Finding): string[] | undefined => {
    const group = document.outline.groupAt(line);
    return group && document.line(line).comment < 0 ? foldersBlockedIn(group) : undefined;
  };
  const keyOf = ({ code, line }: Finding): string => `${code} ${document.line(line).value}`;
  const originals = new Set(findings.filter((finding) => !foldersAt(finding)).map(keyOf));
  return findings.filter((finding) => {
    const folders = foldersAt(finding);
    if (!folders) return true;
    const { check, line, severity } = finding;
    if (document.outline.agentAt(line))
      return !(check.isAboutName && (severity === 'hint' || severity === 'information'));
    const rule = document.outline.ruleAt(line);
    const isOutweighed = rule?.allow === false && folders.some((folder) => isWithin(rule.pattern, folder));
    return !(check.findsDeadRules && isOutweighed) && !originals.has(keyOf(finding));
  });
}
