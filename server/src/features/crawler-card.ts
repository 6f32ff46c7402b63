import { disobedienceOf, effectOf, purposeTitles, sourceOf, type Crawler } from '../crawlers/catalogue';
import { list } from '../syntax/wording';
import { paragraphs, type Markup } from './markup';

export function roleOf({ operator, purpose }: Crawler): string {
  return operator ? `${operator} · ${purposeTitles[purpose]}` : purposeTitles[purpose];
}

/** Who a crawler is and what blocking it does, for hover and completion. */
export function crawlerCard(crawler: Crawler, markup: Markup): string {
  const disobedience = disobedienceOf(crawler);
  const { retiredFor } = crawler;
  const source = sourceOf(crawler);
  return paragraphs(
    `${markup.bold(crawler.token)} · ${markup.text(roleOf(crawler))}`,
    retiredFor &&
      markup.text(retiredFor.length > 0 ? `Retired. Use ${list(retiredFor)}.` : 'Retired, with no successor.'),
    `${markup.bold('If you block it:')} ${markup.text(effectOf(crawler))}`,
    crawler.purpose === 'ai-control' && 'It fetches nothing itself: it states how pages that others fetch may be used.',
    disobedience && `It is ${disobedience}.`,
    `Source: ${markup.link(source.description, source.url)}`,
  );
}
