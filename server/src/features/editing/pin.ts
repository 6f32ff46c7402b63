import { parseCrawlers } from '../../crawlers/typed-names';
import { otherSiteNote } from '../../site/site-facts';
import { servedVerdict } from '../../matching/served-verdict';
import type { Fix } from '../../checks/check';
import { listCrawlers, type Crawler } from '../../crawlers/crawler';
import { isAi } from '../../crawlers/profile';
import type { Model } from '../../matching/model';
import type { Position } from '../../protocol/text';
import { attempt, Refusal } from '../../support/refusal';
import { parseRequest } from '../../support/urls';
import { clip, verdictWord } from '../../support/wording';
import { expectationOn, expectationsIn } from '../../syntax/comments';
import { insertAfter } from '../../syntax/editing/edits';
import type { RobotsFile } from '../robots-file';
import { probeAt } from './probe';

/** Writes the verdicts under the cursor into the file as expectations, less those that it already has. */
export function pinAt(file: RobotsFile, position: Position): Fix | undefined {
  const { model, siteFacts } = file;
  const { document } = model;
  const line = document.line(position.line);
  const probe = expectationOn(line) || document.isOverLimit ? undefined : probeAt(file, position);
  const request = probe && parseRequest(probe.url);
  if (!probe || !request || otherSiteNote(document, siteFacts, request.origin)?.withholdsVerdict) return undefined;
  const url = /[\s#]/.test(probe.url) ? (request.origin ?? '') + request.path : probe.url;
  const isPinned = ({ token }: Crawler): boolean =>
    expectationsIn(document).some(({ claim }) => claim?.agent.toLowerCase() === token && claim.url === url);
  // A misspelled name in a User-agent line would make an expectation that cannot be read.
  const pins = probe.crawlers
    .filter(({ name }) => !(attempt(() => parseCrawlers(model.catalogue, name)) instanceof Refusal))
    .slice(0, 4)
    .map((crawler) => ({ crawler, allowed: servedVerdict(model, crawler, request.path).allowed }))
    .filter(({ crawler, allowed }) => allowed !== null && !isPinned(crawler));
  if (pins.length === 0) return undefined;
  const texts = pins.map(({ crawler, allowed }) => `# expect: ${crawler.name} ${verdictWord(allowed)} ${url}`);
  return {
    title: `Pin the verdict on ${clip(url, 40)} for ${listCrawlers(pins.map(({ crawler }) => crawler))} as an expectation`,
    edits: [insertAfter(document, line, texts)],
  };
}

/** An AI policy is offered where one would be written by hand. */
export function suggestsPolicy({ catalogue, document: { outline } }: Model, { line }: Position): boolean {
  const agent = outline.agentAt(line);
  const crawler = agent && catalogue.crawlerOn(agent);
  return crawler?.token === '*' || (crawler?.profile !== undefined && isAi(crawler.profile));
}
