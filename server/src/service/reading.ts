import type { Config } from '../features/config';
import type { Model } from '../matching/model';
import { parseStatedSite, type SiteFacts } from '../site/site-facts';
import { plainSource } from '../sources/plain';
import type { Source } from '../sources/source';
import { readTemplate } from '../sources/templates';
import { mayBeTemplate } from '../sources/templates/may-be-template';
import { conflictMarkerIn, contentKindOf } from '../syntax/content-kind';
import { Analysis, type Setting } from './analysis';

/** From a text to an analysis, with no I/O. */

/** A template or a plain file. */
export function readText(text: string, path: string): Source {
  // Asking first spares a plain file the loading of all that reads templates.
  return (mayBeTemplate(text, path) ? readTemplate(text, path) : undefined) ?? plainSource(text);
}

/** A file that is plainly not the one that was meant gives no verdicts. What a site may serve by mistake does. */
function doubtAbout({ document }: Model): string | undefined {
  const { fileName = '', isServed } = document.origin;
  if (isServed) return undefined;
  if (conflictMarkerIn(document)) return 'the file has merge-conflict markers';
  const kind = contentKindOf(document);
  // A file that is called robots.txt is served as it is, whatever it holds.
  if (kind === 'source code' && !/\.txt$/i.test(fileName)) return 'the text is source code, not a robots.txt';
  const isForeign = kind !== 'robots' && kind !== 'UTF-16' && /\.(?!txt$)\w+$/i.test(fileName) && !document.isRendered;
  return isForeign ? `the file is ${kind}, not a robots.txt` : undefined;
}

export function analyse(source: Source, setting: Setting, siteFacts?: SiteFacts): Analysis {
  const analysis = new Analysis(source, setting, siteFacts);
  for (const { model } of analysis.renderings) model.served.unknown ??= doubtAbout(model);
  return analysis;
}

export function statedFacts({ site, root }: Config): SiteFacts {
  return { ...(site === undefined ? {} : parseStatedSite(site)), statedRoot: root };
}
