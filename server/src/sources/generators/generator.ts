/** What a generator makes, with the imports that are at hand. */

import type { Node } from '@babel/types';
import { URI } from 'vscode-uri';
import { oncePer } from '../../support/collections';
import { Refusal } from '../../support/refusal';
import { linesHole } from '../../syntax/holes';
import { StepBudget } from '../engine/budget';
import { Evaluator } from '../engine/evaluator';
import { explore } from '../engine/explore';
import type { CallSite } from '../engine/run';
import type { Need, Value } from '../engine/values';
import { printNextMetadata } from '../printers/next-metadata';
import { printNextSitemap } from '../printers/next-sitemap';
import type { Printout } from '../printers/printer';
import { handlerNames, printRoute, unlessThrown } from '../printers/routes';
import { compile } from '../script/compiling/statements';
import { Library } from '../script/modules/library';
import { exportedBy, Modules } from '../script/modules/modules';
import type { Script } from '../script/modules/script';
import { spanOf } from '../script/nodes';
import { javascript } from '../script/semantics/questions';
import { restOfLine, textOf, type Rendering } from '../source';
import { generatorKindOf } from './names';
import { needsOf, renderingsOfGenerator } from './renderings';

export interface Generated {
  /** Empty if the file makes no robots.txt. */
  renderings: readonly Rendering[];
  unreadable?: string;
  /** The imports that could tell more. */
  needs: readonly Need[];
}

const compiledEntry = oncePer((script: Script) => compile(script, { isEntry: true }));

/** Where the path does not say which kind of generator a file is, its exports do. */
function printGenerator(script: Script, name: string, exported: Value, site: CallSite): Printout | undefined {
  let kind = generatorKindOf(URI.parse(script.uri).path);
  if (!kind && name === 'default') {
    if (script.text.includes('generateRobotsTxt') && exported.kind === 'dictionary') kind = 'next-sitemap';
    else if (/MetadataRoute\.Robots|\brules\s*[:,}]/.test(script.text)) kind = 'next-metadata';
  }
  if (kind === 'next-sitemap') return printNextSitemap(exported, site);
  if (kind === 'next-metadata') return printNextMetadata(exported, site);
  if (kind || /user-agent\s*:/i.test(script.text)) return printRoute(exported, name, script.uri, site);
  return { pieces: [], isAbsent: true };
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
  const span = restOfLine(script.text, spanOf(node ?? script.body.at(-1) ?? {}).start);
  const effects: Need[] = [];
  const run = (evaluator: Evaluator): Printout | undefined => {
    const site = { run: evaluator.run, span, words: name === 'default' ? 'the default export' : name };
    const modules = new Modules(evaluator, library, { script, nodes: compiledEntry(script) });
    const printout = unlessThrown(site, () =>
      printGenerator(script, name, modules.exportOf(script, name, site) ?? site.run.fresh(site), site),
    );
    if (modules.hasImported) effects.push(...site.run.effects);
    return printout;
  };
  const outcomes = explore({ language: javascript, run, needsOf }, new StepBudget());
  const { renderings, needs } = renderingsOfGenerator(script, outcomes, span);
  const cause = outcomes[0]?.result.pieces.find(({ unknown }) => unknown)?.unknown;
  const isBlank = cause && renderings.every((rendering) => textOf(rendering).trim() === linesHole);
  return {
    renderings,
    needs: [...needs, ...effects],
    unreadable: isBlank ? `its text comes from ${cause.words}, which is known only when the code runs` : undefined,
  };
}
