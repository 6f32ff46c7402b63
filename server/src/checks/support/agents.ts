import { isAi } from '../../crawlers/catalogue';
import type { Visitor } from '../../crawlers/visitor';
import type { Document } from '../../syntax/document';
import { replaceValue } from '../../syntax/edits';
import { linesOf } from '../../syntax/group-parts';
import type { Group } from '../../syntax/groups';
import type { Line } from '../../syntax/line';
import { fields } from '../../syntax/fields';
import { rfc9309 } from '../../syntax/readings';
import { list } from '../../syntax/wording';
import type { CheckContext, Fix } from '../check';

export function isSearchCrawler({ crawler }: Visitor): boolean {
  return crawler?.purpose === 'search' && !crawler.retiredFor;
}

export function isSearchOrAiCrawler(visitor: Visitor): boolean {
  const { crawler } = visitor;
  if (!crawler || crawler.obeys === 'no' || crawler.retiredFor) return false;
  return isSearchCrawler(visitor) || isAi(crawler);
}

/** Whether another line names the token correctly, which makes a wrong spelling of it harmless. */
export function isNamedElsewhere(document: Document, line: Line, token: string): boolean {
  const groups = document.grouping(rfc9309).groupsNaming(token.toLowerCase());
  return groups
    .slice(0, 3)
    .some(({ agents }) =>
      agents.some(
        (agent) => agent.line.number !== line.number && agent.line.value.toLowerCase() === token.toLowerCase(),
      ),
    );
}

export function renameAgent(document: Document, line: Line, tokens: readonly string[]): Fix {
  const value = tokens.join(`${document.eol}${line.name}: `);
  const whom = tokens.includes('*') ? ' to every unnamed crawler' : '';
  return { title: `Name ${list(tokens)}, so that this group's rules apply${whom}`, edits: [replaceValue(line, value)] };
}

/** Whether an earlier finding shows that the group's rules are not what its author meant. */
export function hasFaultyRules({ document, explained }: CheckContext, group: Group): boolean {
  if (explained.size === 0) return false;
  const couldBeRule = ({ field }: Line): boolean =>
    !field || field === fields.disallow || field === fields.allow || Boolean(field.rare);
  return linesOf(document, group).some((line) => explained.has(line.number) && couldBeRule(line));
}
