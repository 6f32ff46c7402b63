import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { messageOf } from '../../server/src/checks/check';
import { runChecks } from '../../server/src/checks/run';
import { Model } from '../../server/src/matching/model';
import { nodeHost } from '../../server/src/node/host';
import { SiteReader } from '../../server/src/site/reader';
import { parseStatedSite } from '../../server/src/site/site-facts';
import { applyEdits } from '../../server/src/syntax/editing/edits';
import { folderWith } from '../support/command';

export const uriOf = (folder, path = '') => pathToFileURL(join(folder, path)).href;
export const modelOf = (rules, path = 'robots.txt') =>
  Model.parse(`User-agent: *\n${rules}\n`, { fileName: path.split('/').at(-1), path });

export const using = (name) => ({ 'package.json': JSON.stringify({ devDependencies: { [name]: '1' } }) });
export const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));
export const html = (head = '') => `<!doctype html><html><head>${head}</head></html>`;
export const pages = (...paths) => Object.fromEntries(paths.map((path) => [path, html()]));

/** Lays the files out on disk, and reads the site of the robots file at `path`. */
export async function factsOf(files, path = 'robots.txt', model = modelOf(''), site = undefined) {
  const place = {
    uri: uriOf(folderWith({ ...files, [path]: model.document.text }), path),
    ...(site && parseStatedSite(site)),
  };
  const facts = await new SiteReader(nodeHost, place).read(model, () => undefined);
  const rivals = facts.project?.rivals
    .filter(({ path }) => !path.startsWith('astro.config'))
    .map((rival) => ({
      ...rival,
      model: files[rival.path] ? Model.parse(files[rival.path]) : undefined,
    }));
  return { ...facts, rivals };
}

/** The findings on these rules for `*`, and the rules after the first one's first fix. */
export async function inspect(rules, files = {}, { path = 'robots.txt', site = undefined } = {}) {
  const model = modelOf(rules, path);
  const findings = runChecks(model, { siteFacts: await factsOf(files, path, model, site) });
  const fix = findings[0]?.fixes?.()[0];
  return {
    said: findings.map((each) => `${each.severity} ${each.code}: ${messageOf(each)}`),
    title: fix?.title,
    fixed: fix && applyEdits(model.document, fix.edits).slice('User-agent: *\n'.length, -1),
  };
}

export const inPublic = { path: 'public/robots.txt' };
export const next = (...routes) => ({
  ...using('next'),
  ...empty(...routes.map((route) => `app/${route}${route.includes('.') ? '' : '/page.tsx'}`)),
});

/** Each row: the rules, the project's files, where the file lies, what is said (if anything), and the fixed rules. */
export const table = (rows) =>
  test.each(rows.map(([rules, files, options, message, fix]) => [rules, options, message, files, fix]))(
    '%j %j: %s',
    async (rules, options, message, files, fix) => {
      const { said, fixed } = await inspect(rules, files, options);
      expect(said).toEqual(message ? [expect.stringMatching(message)] : []);
      if (!fix) return;
      expect(fixed).toBe(fix);
      expect((await inspect(fixed, files, options)).said).toEqual([]);
    },
  );
