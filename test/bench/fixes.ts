import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { scratch } from '../support/folders';
import { cli, startServer } from '../support/lsp';
import { node, table, time } from './measure';

const paths = ['/old/', ...Array.from({ length: 1_000 }, (_, at) => `/old/page-${at}/`)];
const plain = `User-agent: *\n${paths.map((path) => `Disallow: ${path}\n`).join('')}`;
const list = paths.map((path) => `  '${path}',\n`).join('');

const sources = {
  'robots.txt': plain,
  'robots.txt.liquid': `${plain}Sitemap: {{ shop.url }}/sitemap.xml\n`,
  'app/robots.ts': `export default () => ({ rules: { userAgent: '*', disallow: [\n${list}] } });\n`,
};

/** Each is timed straight after an edit's diagnostics, so nothing that it needs is left over from an earlier run. */
async function timeAutomaticAction(path, text) {
  const server = await startServer();
  const file = server.open(text, pathToFileURL(path).href);
  const start = { line: 500, character: 0 };
  const params = { range: { start, end: start }, context: { diagnostics: [], triggerKind: 2 } };
  const type = (run) => {
    void file.replace([900, 0], [900, run % 2], run % 2 ? '' : ' ');
    return file.diagnostics();
  };
  const milliseconds = await time(() => file.ask('textDocument/codeAction', params), 10, type);
  server.stop();
  return milliseconds;
}

export async function fixes() {
  const rows = [];
  for (const [name, text] of Object.entries(sources)) {
    const path = join(scratch({ [name]: text }), name);
    const [check, action] = [await time(() => node(cli, 'check', path), 5), await timeAutomaticAction(path, text)];
    rows.push([name, check, check / (rows[0]?.[1] ?? check), action, action / (rows[0]?.[3] ?? action)]);
  }
  table(
    'A file with 1,000 safe fixes',
    ['File', '`check`, ms', 'Times a plain file', 'Automatic code action, ms', 'Times a plain file'],
    rows,
  );
}
