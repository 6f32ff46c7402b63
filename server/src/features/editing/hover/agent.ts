import { brandNamed, describeBrand } from '../../../crawlers/brands';
import { listCrawlers, type Crawler } from '../../../crawlers/crawler';
import type { Model } from '../../../matching/model';
import { bullets, paragraphs, type Markup } from '../../../support/markup';
import { clip, count, lineLabel, list } from '../../../support/wording';
import type { AgentLine, Group } from '../../../syntax/groups';
import { countOf, coverageOf } from '../coverage';
import { crawlerCard } from '../crawler-card';

/** What this line does. */
function describeLine(model: Model, group: Group, crawler: Crawler, markup: Markup): string {
  if (!crawler.token) return 'This line names no crawler.';
  const isWildcard = crawler.token === '*';
  if (!isWildcard && model.selectionFor(crawler).via !== 'named')
    return 'Only Google reads this line, so it names no other crawler.';
  const who = markup.bold(isWildcard ? 'Every crawler without a group of its own' : clip(crawler.name, 40));
  const followed = model.rulesFor(crawler).groups;
  const merged = followed.filter(({ start }) => start < group.start || start >= group.end);
  const others =
    merged.length > 0 ? `, merged with ${list(merged.map(({ agents }) => lineLabel(agents[0].line)))}` : '';
  const starts = new Set(followed.map(({ start }) => start));
  const skipped = model.document.outline.groupsNaming('*').find(({ start }) => !starts.has(start));
  const instead =
    skipped && !isWildcard ? `, and not the ${markup.code('*')} group on ${lineLabel(skipped.agents[0].line)}` : '';
  return `${who} follows this group${others}${instead}.`;
}

export function agentHover(model: Model, group: Group, agent: AgentLine, markup: Markup): string {
  const crawler = model.catalogue.crawlerOn(agent);
  const brand = brandNamed(model.catalogue, crawler.name);
  if (brand?.isConfirmed)
    return markup.text(`No crawler is known to follow this line. ${describeBrand(agent.line.value, brand)}`);
  const { named, fallingBack, exempt } = coverageOf(model, group);
  const row = (crawlers: Crawler[], why: string): string[] =>
    crawlers.length > 0 ? [markup.text(`${listCrawlers(crawlers, 3)}: ${why}`)] : [];
  const left = crawler.token === '*' ? exempt : undefined;
  const uncovered = left && [
    ...row(left.withOwnGroup, 'named in another group'),
    ...row(left.withFallback, "following a related crawler's group"),
    ...row(left.ignoringWildcard, 'ignoring *, so they must be named'),
  ];
  const followers = fallingBack.filter((each) => model.selectionFor(each).token === crawler.token);
  const also = left ? named : followers;
  const why = left ? 'by name' : 'having no group of their own';
  const alsoNote = also.length > 0 ? markup.text(` It also covers ${listCrawlers(also, 3)}, ${why}.`) : '';
  return paragraphs(
    describeLine(model, group, crawler, markup) + alsoNote,
    uncovered &&
      uncovered.length > 0 &&
      `${markup.bold(`It does not cover ${count(countOf(left), 'crawler')}`)}\n${bullets(uncovered)}`,
    crawler.profile
      ? crawlerCard(crawler.profile, markup)
      : !left &&
          crawler.token &&
          'Robots Lens does not know this crawler. The name must be its whole token, in any letter case.',
  );
}
