import { listCrawlers } from '../../crawlers/crawler';
import { newEntry, outranking, ruleText } from '../../planning/patterns';
import { clip } from '../../support/wording';
import { insertAfter, valueRange } from '../../syntax/editing/edits';
import type { Line } from '../../syntax/line';
import type { CheckContext, DraftFinding, Fix } from '../check';
import { blockedByRule, fixesAllowing, pathAndMore } from './blocked-paths';

/** An image that is drawn on request has another query or parameter for each page, so all of its route must be open. */
function allowRoute({ document }: CheckContext, line: Line, path: string): Fix[] {
  const route = path.split('?', 1)[0]?.replace(/\[[^/]*/g, '*') ?? '';
  const rule = ruleText(outranking(newEntry(true, route), newEntry(false, line.value)));
  return [{ title: `Allow the URLs that start with ${clip(route)}`, edits: [insertAfter(document, line, [rule])] }];
}

/** The part of `blocks-page-resources` that is about preview images and the icon. */
export function* blockedImages(context: CheckContext): Generator<DraftFinding> {
  const { survey } = context.siteFacts;
  for (const blocked of blockedByRule(context, survey?.previewImages)) {
    const { line, page, path, crawlers } = blocked;
    const what = page ? `the preview image of ${clip(page.path)}` : 'a route for preview images';
    yield {
      range: valueRange(line),
      message: `${listCrawlers(crawlers)} may not fetch ${pathAndMore(blocked)}, ${what}, so shared links can lose their picture.`,
      blocked,
      fixes: () =>
        page && !path.includes('?') ? fixesAllowing(context, crawlers, [path]) : allowRoute(context, line, path),
    };
  }
  for (const { line, path, crawlers } of blockedByRule(context, survey?.icons)) {
    yield {
      range: valueRange(line),
      message: `Googlebot-Image may not fetch the site's icon, ${clip(path)}, so Google's results show the site without it.`,
      fixes: () => (path.includes('?') ? allowRoute(context, line, path) : fixesAllowing(context, crawlers, [path])),
    };
  }
}
