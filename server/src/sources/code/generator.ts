/** What a generator makes, with the imports that are at hand. */

import type { Node } from '@babel/types';
import { URI } from 'vscode-uri';
import { Refusal } from '../../support/refusal';
import { linesHole } from '../../syntax/holes';
import { restOfLine, textOf, type Rendering } from '../source';
import { Run, type CallSite } from './evaluation/run';
import { spanOf } from './evaluation/scope';
import { printNextMetadata } from './frameworks/next-metadata';
import { printNextSitemap } from './frameworks/next-sitemap';
import type { Output } from './frameworks/printer';
import { handlerNames, printRoute } from './frameworks/routes';
import type { Library } from './modules/library';
import { exportedBy, Modules } from './modules/modules';
import type { Script } from './modules/script';
import { generatorKindOf } from './names';
import { type Path, renderingsOf } from './renderings';
import { leavesOf, type Tree } from './values/choices';
import type { Import } from './values/values';

export interface Generated {
  /** Empty if the file makes no robots.txt. */
  renderings: readonly Rendering[];
  unreadable?: string;
  /** The imports that could tell more. */
  needs: readonly Import[];
}

const mostPaths = 256;

/** Undefined for a file that is no generator. Where the path does not say which kind it is, its exports do. */
function print(script: Script, name: string, site: CallSite): Tree<Output | undefined> | 'no generator' {
  const exported = site.run.modules.exportOf(script, name, site) ?? site.run.fresh(site);
  let kind = generatorKindOf(URI.parse(script.uri).path);
  if (!kind && name === 'default') {
    if (script.text.includes('generateRobotsTxt') && leavesOf(exported).some((leaf) => leaf.kind === 'dictionary'))
      kind = 'next-sitemap';
    else if (/MetadataRoute\.Robots|\brules\s*[:,}]/.test(script.text)) kind = 'next-metadata';
  }
  if (kind === 'next-sitemap') return printNextSitemap(exported, site);
  if (kind === 'next-metadata') return printNextMetadata(exported, site);
  return kind || /user-agent\s*:/i.test(script.text) ? printRoute(exported, name, site) : 'no generator';
}

/** The export that makes the text, with its statement unless the file is CommonJS. Undefined for no generator. */
function entryPointOf({ uri, text, body }: Script): { name: string; node?: Node } | undefined {
  const { path } = URI.parse(uri);
  const kind = generatorKindOf(path);
  const exports = body.flatMap(exportedBy);
  // Next.js and SvelteKit take only the name of the method.
  const takesOnlyGet = kind === 'route' && /(?:\/app\/(?!routes\/).*\/route|\/\+server)\.\w+$/.test(path);
  const names = takesOnlyGet ? ['GET'] : kind && kind !== 'route' ? ['default'] : handlerNames;
  const name = names.find((one) => exports.includes(one));
  if (name) return { name, node: body.find((statement) => exportedBy(statement).includes(name)) };
  if (exports.length === 0 && text.includes('exports')) return { name: 'default' };
  if (kind === 'route') throw new Refusal('it exports no handler for GET requests');
  // Other frameworks have an app folder too.
  if (kind && /MetadataRoute|userAgent|generateRobotsTxt/.test(text)) throw new Refusal('it has no default export');
  return undefined;
}

export function readGenerator(script: Script, library: Library): Generated {
  const entryPoint = entryPointOf(script);
  if (!entryPoint) return { renderings: [], needs: [] };
  const { name, node } = entryPoint;
  const run = new Run(new Modules(script, library));
  const { start } = spanOf(node ?? script.body.at(-1) ?? {});
  const span = restOfLine(script.text, start);
  const outputs = print(script, name, {
    run,
    place: { span },
    label: name === 'default' ? 'the default export' : name,
  });
  if (outputs === 'no generator') return { renderings: [], needs: [] };
  const paths: Path[] = [];
  run.each(outputs, (output) => {
    if (output && paths.push({ answers: [...run.answers], output }) > mostPaths) run.spend(Infinity);
    run.spend((output?.parts.length ?? 0) >> 2);
  });
  if (paths.length === 0) throw new Refusal('it always ends in an error');
  const { renderings, needs } = renderingsOf(script, paths, span);
  if (run.modules.hasImported) needs.push(...run.effects);
  const isBlank = (rendering: Rendering): boolean => textOf(rendering).trim() === linesHole;
  const cause = paths[0]?.output.parts.find(({ hole }) => hole)?.hole;
  if (!cause || !renderings.every(isBlank)) return { renderings, needs };
  return {
    renderings,
    needs,
    unreadable: `its text comes from ${cause.label}, which is known only when the code runs`,
  };
}
