import fc from 'fast-check';
import { expect } from 'vitest';
import { textOf } from '../../../server/src/sources/source';
import { readTemplate } from '../../../server/src/sources/templates';
import { linesHole } from '../../../server/src/syntax/holes';
import { languages, write } from './languages';
import { programs, settings } from './programs';

/** Whether filling the holes can give `printed`. The break that sets a hole on a line of its own may be left out. */
export function fits({ pieces }, printed) {
  let reached = new Set([0]);
  for (const { kind, text } of pieces) {
    const next = new Set(kind === 'computed' && text === '\n' ? reached : []);
    for (let at of reached) {
      if (kind !== 'hole') {
        if (printed.startsWith(text, at)) next.add(at + text.length);
        continue;
      }
      while (!next.has(at)) {
        next.add(at);
        if (at < printed.length && (text === linesHole || !/[\r\n]/.test(printed[at]))) at++;
      }
    }
    reached = next;
  }
  return reached.has(printed.length);
}

export function samples(name, count, options) {
  const seed = Number(process.env.SEED ?? 1);
  return fc.sample(programs(options), { numRuns: count, seed }).map((program) => write(program, languages[name]));
}

/** `printAll` gives, for each template, what the real engine prints under each of the settings. */
export function expectAgreement(name, rounds, printAll) {
  const count = rounds * Number(process.env.EFFORT ?? 1);
  let read = 0;
  for (const withLoops of [false, true]) {
    const { hasOneLineBreak } = languages[name];
    const texts = samples(name, count, { withLoops }).map((text) =>
      hasOneLineBreak ? text.replaceAll('\r', '') : text,
    );
    const all = withLoops ? [...settings([]), ...settings(['/m'])] : settings([]);
    printAll(texts, all).forEach((outputs, index) => {
      const text = texts[index];
      const { renderings, unreadable } = readTemplate(text, languages[name].path);
      if (unreadable) return expect(unreadable, text).toMatch(/too many/);
      read++;
      for (const { kind, start, end, text: piece } of renderings.flatMap(({ pieces }) => pieces))
        if (kind === 'literal' && text.slice(start, end) !== piece) expect.fail(`${piece} is misplaced in ${text}`);

      const fitting = outputs.map((printed) => renderings.filter((rendering) => fits(rendering, printed)));
      fitting.forEach((found, at) => {
        if (!found.some(({ mayBeProduction }) => mayBeProduction || !all[at].isProduction))
          expect.fail(
            JSON.stringify(
              { text, setting: all[at], printed: outputs[at], renderings: renderings.map(textOf) },
              null,
              1,
            ),
          );
      });
      // With no loop, nothing is invented either: each rendering is printed, and in production if it says so.
      // Only Jinja's default settings are run.
      for (const rendering of withLoops ? [] : renderings.filter(({ isUnlikely }) => !isUnlikely)) {
        const isPrinted = fitting.some(
          (found, at) => found.includes(rendering) && (all[at].isProduction || !rendering.mayBeProduction),
        );
        if (!isPrinted)
          expect.fail(JSON.stringify({ text, invented: textOf(rendering), when: rendering.conditions }, null, 1));
      }
    });
  }
  expect(read).toBeGreaterThan(count * 1.9);
}
