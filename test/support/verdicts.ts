import { visitorNamed } from '../../server/src/crawlers/visitor';
import { verdictFor } from '../../server/src/matching/verdict';
import { parseRequest } from '../../server/src/syntax/urls';

export const isAllowed = (model, agent, url, reading?) =>
  verdictFor(model, visitorNamed(agent, reading), parseRequest(url).path).allowed;
