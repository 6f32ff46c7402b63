/** What the product says of a template, and does to it, held against what a real engine prints before and after. */
import { expect } from 'vitest';
import { runChecks } from '../../../server/src/checks/run';
import { servedVerdict } from '../../../server/src/matching/served-verdict';
import { actionsFor, quickFixesIn, rewritesAt } from '../../../server/src/service/actions';
import { fixAll, removeDeadRules } from '../../../server/src/service/fix-all';
import { format } from '../../../server/src/service/format';
import { loadText } from '../../../server/src/service/loading';
import { planPolicyFor } from '../../../server/src/service/policy';
import { planVerdictsFor } from '../../../server/src/service/rules';
import { remembered, uniqueBy } from '../../../server/src/support/collections';
import { Positions } from '../../../server/src/support/positions';
import { parseRequest } from '../../../server/src/support/urls';
import { broken, shapes } from './shapes';
import { attempt, Refusal } from '../../../server/src/support/refusal';
import { Document } from '../../../server/src/syntax/document';
import { applyEdits } from '../../../server/src/syntax/editing/edits';
import { Model } from '../../../server/src/matching/model';
import { isAllowed } from '../../support/verdicts';
import { fits, samples } from './agreement';
import { languages } from './languages';
import { settings } from './programs';

const allSettings = [[], ['/m'], ['/n', '/m', '/o']].flatMap(settings);
const paths = ['/', '/a', '/a/b', '/k', '/m', '/m/n', '/p', '/s', '/t', '/v', '/x', '/z'];
const questions = ['Googlebot', 'GPTBot', 'bingbot'].flatMap((agent) => paths.map((path) => [agent, path]));
const everywhere = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } };

/** Each of these characters means something in some language. */
const targets = [
  { agent: 'Googlebot', url: '/a/b', allowed: true },
  { agent: 'GPTBot', url: '/z/y', allowed: false },
  ...["/z's/@json", '/z/$a?b={$c}&d=${e}', '/z?a={{b}}&c={%d%}&e=`\\n'].map((url) => ({
    agent: '*',
    url,
    allowed: false,
  })),
];
const policies = [
  [
    { block: ['ai-training'], allow: [], signal: true },
    { agent: 'GPTBot', url: '/z', allowed: false },
  ],
  [{ block: [], allow: ['ai-training'] }, undefined],
];

const linesOf = (text) => text.split(/\r?\n/).flatMap((line) => line.trim() || []);
const withoutComments = (text) => linesOf(text.replace(/#.*/g, ''));

const told = new Map();

function toldBy(text) {
  if (!told.has(text)) told.set(text, String(readTold(text)));
  return told.get(text);
}

function readTold(text) {
  const model = Model.parse(text);
  const others = withoutComments(text).filter((line) => /^(sitemap|crawl-delay):/i.test(line));
  return [questions.map(([agent, path]) => isAllowed(model, agent, path)), [...new Set(others)].sort()];
}

/** The lines that are more often in one text than in the other. */
function changedLines(before, after) {
  const [old, now] = [linesOf(before), linesOf(after)];
  const count = (lines, line) => lines.filter((each) => each === line).length;
  return [...new Set([...old, ...now])].filter((line) => count(old, line) !== count(now, line));
}

const asPieces = (line) => ({
  pieces: line.split(/([\uE000\uE001])/).map((text, at) => ({ kind: at % 2 ? 'hole' : 'literal', text })),
});

/** Each edit that is offered, with a test of what the engine prints before and after it. */
function editsOf(served) {
  // Many of the edits come to the same text, and to read one takes most of the time.
  const [read, sources] = [served.source.withText.bind(served.source), new Map()];
  served.source.withText = (text) => remembered(sources, text, () => read(text));
  const edited = ({ edits }) => applyEdits(new Document(served.text), edits);
  const tellsTheSame = (before, after) => toldBy(before) === toldBy(after);
  const addsOnlyComments = (before, after) => String(withoutComments(before)) === String(withoutComments(after));
  const edits = [];
  for (const [kind, rewrite] of Object.entries({ fixAll: fixAll, format: format, removeDeadRules })) {
    const result = attempt(() => rewrite(served));
    if (!(result instanceof Refusal) && result.edits.length > 0)
      edits.push({ kind, text: result.text, holds: tellsTheSame });
  }
  for (const action of quickFixesIn(served, everywhere).ignores)
    edits.push({ kind: 'ignore', title: action.title, text: edited(action), holds: addsOnlyComments });
  const positions = new Positions(served.text);
  for (const { index } of [...served.text.matchAll(/(?<=[ '"])\/\w/g)].slice(0, 3))
    for (const action of rewritesAt(served, positions.positionAt(index + 1)).actions)
      edits.push({ kind: 'pin', title: action.title, text: edited(action), holds: addsOnlyComments });
  for (const target of targets) {
    const choices = attempt(() => planVerdictsFor(served, [target]));
    for (const choice of choices instanceof Refusal ? [] : choices)
      edits.push({ kind: 'verdict', title: choice.action, text: edited(choice), inProduction: target });
  }
  for (const [policy, inProduction] of policies) {
    const plan = attempt(() => planPolicyFor(served, policy));
    if (!(plan instanceof Refusal)) edits.push({ kind: 'policy', text: plan.text, inProduction });
  }
  for (const placed of served.findings()) {
    const { finding, rendering } = placed;
    for (const action of finding.safeFix ? actionsFor(served, placed, finding.safeFix(), true, 'proven') : [])
      edits.push({ kind: 'safeFix', title: action.title, text: edited(action), holds: tellsTheSame });
    for (const fix of finding.fixes?.() ?? []) {
      const { document } = rendering.model;
      const promised = changedLines(document.text, applyEdits(document, fix.edits)).map(asPieces);
      const holds = (before, after) =>
        changedLines(before, after).every((line) => promised.some((one) => fits(one, line)));
      for (const action of actionsFor(served, placed, fix, false, 'proven'))
        edits.push({ kind: 'fix', title: action.title, text: edited(action), holds });
    }
  }
  sources.clear();
  return uniqueBy(edits, ({ kind, text }) => kind + text);
}

/** Gives the number of verdicts that were claimed. */
function expectTrueClaims(served, outputs) {
  const { model } = served.main;
  const { text } = served;
  const models = new Map([...new Set(outputs)].map((printed) => [printed, Model.parse(printed)]));
  const production = new Set(
    outputs.filter((_, at) => allSettings[at].isProduction).map((printed) => models.get(printed)),
  );
  const claimed = questions.filter(([agent, path]) => {
    const { allowed } = servedVerdict(model, model.catalogue.crawlerNamed(agent), path);
    if (allowed === null) return false;
    if ([...production].some((served) => isAllowed(served, agent, path) !== allowed))
      expect.fail(JSON.stringify({ text, agent, path, allowed }, null, 1));
    return true;
  });
  const real = new Set([...models.values()].flatMap((served) => runChecks(served).map(({ code }) => code)));
  for (const { finding } of served.findings())
    if (['error', 'warning'].includes(finding.severity) && !real.has(finding.code))
      expect.fail(JSON.stringify({ text, falseAlarm: finding.code, message: finding.message }, null, 1));
  return claimed.length;
}

/** The engine must run every edited source, and print what the edit promised. Gives the kinds of edit that were made. */
export function expectEditsKept(analyses, printAll) {
  const texts = analyses.map(({ text }) => text);
  const before = printAll(texts, allSettings);
  const edits = analyses.flatMap((served, at) => editsOf(served).map((edit) => ({ ...edit, at })));
  printAll(
    edits.map(({ text }) => text),
    allSettings,
  ).forEach((outputs, index) => {
    const { at, holds = () => true, inProduction: target, ...edit } = edits[index];
    const cases = outputs.map((now, setting) => [before[at][setting], now, allSettings[setting].isProduction]);
    for (const [old, now, isProduction] of uniqueBy(cases, String)) {
      const isMissed =
        target &&
        isProduction &&
        isAllowed(Model.parse(now), target.agent, parseRequest(target.url).path) !== target.allowed;
      if (isMissed || (old !== now && !holds(old, now)))
        expect.fail(JSON.stringify({ source: texts[at], ...edit, target, old, now }, null, 1));
    }
  });
  return analyses.map((_, at) => [...new Set(edits.filter((edit) => edit.at === at).map(({ kind }) => kind))].sort());
}

const everyKind = ['fix', 'fixAll', 'format', 'ignore', 'pin', 'policy', 'removeDeadRules', 'safeFix', 'verdict'];

export function expectPromisesKept(name, count, printAll) {
  const random = [false, true].flatMap((withLoops) => samples(name, count, { withLoops, inLines: true }));
  const texts = [...shapes[name], ...random];
  const analyses = texts.map((text) => loadText(text, { path: languages[name].path }));
  const before = printAll(texts, allSettings);
  const verdicts = analyses.reduce((sum, served, at) => sum + expectTrueClaims(served, before[at]), 0);
  expect(verdicts).toBeGreaterThan(texts.length * questions.length * 0.3);

  const kinds = expectEditsKept(analyses, printAll);
  expect([...new Set(kinds.flat())].sort()).toEqual(everyKind);
  shapes[name].forEach((text, at) =>
    expect(kinds[at], text).toEqual(expect.arrayContaining(['fix', 'fixAll', 'verdict'])),
  );
}

export function expectBrokenUnreadable(name, printAll) {
  for (const text of broken[name].map((each) => `User-agent: *\nDisallow: /a\n${each}`)) {
    expect(() => printAll([text], allSettings.slice(0, 1)), text).toThrow();
    expect(loadText(text, { path: languages[name].path }).unreadable, text).toMatch(/ on line \d/);
  }
}
