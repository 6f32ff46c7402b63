import type { Crawler } from '../crawlers/crawler';
import { parseAgents, parseCrawlers } from '../crawlers/typed-names';
import type { Model } from '../matching/model';
import type { SiteFacts } from '../site/site-facts';
import { attempt, Refusal } from '../support/refusal';
import type { Config } from './config';

/** What a feature works on: one rendering, with its site and its configuration. */
export interface RobotsFile {
  model: Model;
  siteFacts: SiteFacts;
  config: Config;
}

/** The crawlers that verdicts are shown for. A slip among them is reported as a mistake of the configuration. */
export function chosenCrawlers({ config: { agents }, model: { catalogue } }: RobotsFile): Crawler[] {
  const sound = agents.filter((agent) => !(attempt(() => parseCrawlers(catalogue, agent)) instanceof Refusal));
  const crawlers = parseAgents(catalogue, sound);
  return crawlers.length > 0 ? crawlers : [catalogue.crawlerNamed('*')];
}
