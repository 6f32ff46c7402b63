import { defaultConfig } from '../features/config';
import { Refusal } from '../support/refusal';
import { isScriptName } from '../syntax/file-names';
import type { Analysis } from './analysis';
import { combine, readLayer } from './config/layers';
import { analyse, readText, statedFacts } from './reading';

function configFrom(options: object): Analysis['setting']['config'] {
  if (Object.keys(options).length === 0) return defaultConfig;
  const { config, mistakes } = combine([
    readLayer(options, { name: 'The options', keys: ['checks', 'site', 'crawlers'] }),
  ]);
  if (mistakes.length > 0) throw new Refusal(mistakes.join(' '));
  return config;
}

/** A text alone, with no files around it. */
export function analyseText(text: string, { path: given = '', ...options }: { path?: string } = {}): Analysis {
  const fileName = given.split(/[\\/]/).at(-1) ?? '';
  // The folders above a project, such as /home/dev/, say nothing about its site.
  const path = /^([a-z]:)?[\\/]/i.test(given) ? fileName : given.replaceAll('\\', '/');
  if (isScriptName(fileName))
    throw new Refusal('A generator is read only by the command. Parse what it returns instead.');
  const config = configFrom(options);
  return analyse(readText(text, path), { config, origin: { fileName, path } }, statedFacts(config));
}
