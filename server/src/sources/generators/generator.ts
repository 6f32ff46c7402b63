/** What a generator makes, with the imports that are at hand. */

import { URI } from 'vscode-uri';
import { oncePer } from '../../support/collections';
import type { Span } from '../../support/edits';
import { Refusal } from '../../support/refusal';
import { linesHole } from '../../syntax/holes';
import { StepBudget } from '../engine/budget';
import { Evaluator } from '../engine/evaluator';
import { explore } from '../engine/explore';
import { productionRuns } from '../engine/production';
import type { Need } from '../engine/values';
import type { Printout } from '../printers/printer';
import { unlessThrown } from '../printers/routes';
import { compile } from '../script/compiling/statements';
import { Library } from '../script/modules/library';
import { Modules } from '../script/modules/modules';
import type { Script } from '../script/modules/script';
import { javascript } from '../script/semantics/questions';
import { textOf, unreadRendering, type Rendering, type StatedValues } from '../source';
import type { EntryPoint } from './entry-point';
import { exportedEntryIn } from './exports';
import { generatorKindOf } from './names';
import { pluginIn } from './plugins';
import { needsOf, renderingsOfGenerator } from './renderings';
import { serverRouteIn } from './server-routes';

export interface Generated {
  /** Empty if the file makes no robots.txt. */
  renderings: readonly Rendering[];
  unreadable?: string;
  traits?: EntryPoint['traits'];
  /** The imports that could tell more. */
  needs: readonly Need[];
}

/** A file that its framework finds by its path is never anything else. */
function entryPointOf(script: Script, library: Library): EntryPoint | undefined {
  if (generatorKindOf(URI.parse(script.uri).path)) return exportedEntryIn(script);
  return pluginIn(script, library) ?? serverRouteIn(script) ?? exportedEntryIn(script);
}

/** A script is run again each time that more of its imports have been read. */
const compiled = oncePer((script: Script) => compile(script, { isEntry: true }));

function runEntryPoint(entryPoint: EntryPoint, whole: Script, library: Library, values: StatedValues): Generated {
  const { span, words, script = whole, unwrap, print } = entryPoint;
  const entry = { script, nodes: unwrap ? compile(script, { isEntry: true, unwrap }) : compiled(script) };
  const effects: Need[] = [];
  const run = (evaluator: Evaluator): Printout | undefined => {
    const site = { run: evaluator.run, span, words };
    const modules = new Modules(evaluator, library, entry);
    const printout = unlessThrown(site, () => print((name, from = script) => modules.exportOf(from, name, site), site));
    if (modules.hasImported) effects.push(...site.run.effects);
    return printout;
  };
  const outcomes = explore({ language: javascript, run, needsOf, values }, new StepBudget());
  const { renderings, needs } = renderingsOfGenerator(whole, outcomes, span);
  const production = productionRuns(outcomes.map((outcome) => outcome.run));
  const refused = outcomes.find((outcome) => outcome.result.unreadable && production.has(outcome.run));
  if (refused) return { renderings: [unreadRendering(span)], needs, unreadable: refused.result.unreadable };
  const cause = outcomes[0]?.result.pieces.find(({ unknown }) => unknown)?.unknown;
  const isBlank = cause && renderings.every((rendering) => textOf(rendering).trim() === linesHole);
  return {
    renderings,
    needs: [...needs, ...effects],
    unreadable: isBlank ? `its text comes from ${cause.words}, which is known only when the code runs` : undefined,
  };
}

export function readGenerator(script: Script | Refusal, library: Library, values: StatedValues): Generated {
  let entryPoint: EntryPoint | undefined;
  const unreadable = (reason: string, span?: Span): Generated => ({
    renderings: span ? [unreadRendering(span)] : [],
    needs: [],
    unreadable: reason,
    traits: entryPoint?.traits,
  });
  if (script instanceof Refusal) return unreadable(script.message);
  try {
    entryPoint = entryPointOf(script, library);
    if (!entryPoint) return { renderings: [], needs: [] };
    return { ...runEntryPoint(entryPoint, script, library, values), traits: entryPoint.traits };
  } catch (error) {
    if (error instanceof Refusal) return unreadable(error.message, entryPoint?.span);
    if (error instanceof RangeError) return unreadable('it is nested too deeply', entryPoint?.span);
    throw error;
  }
}
