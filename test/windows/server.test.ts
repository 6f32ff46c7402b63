import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ownersOf } from '../../client/src/files/ownership';
import { loadFile } from '../../server/src/service/loading';
import { commitAll } from '../support/folders';
import { startServer } from '../support/lsp';
import { blocking, builtSite, inFolder, nextApp, oddName, onWindows } from './drives';

const odd = encodeURIComponent(oddName);
const codesOf = async (file) => (await file.diagnostics()).map(({ code }) => code);
const patience = { timeout: 10_000 };

// VS Code writes c%3A, and Neovim and Helix write C:. The workspace folder and the watcher have the other spelling.
test.each([
  [`C/${oddName}`, `file:///c%3A/${odd}/`, `file:///C:/${odd}/`],
  [`C/${oddName}`, `file:///C:/${odd}/`, `file:///c%3a/${odd}/`],
  ['D', 'file:///d%3A/', 'file:///D:/'],
])('the server works in %s as %s', async (folder, own, other) => {
  const text = `${blocking('/assets/')}Dissalow: /cart/\r\nDisallow: /assets/\r\n`;
  const files = { ...inFolder('web', nextApp), ...inFolder('built', builtSite), 'robots.txt': text };
  const project = commitAll(join(onWindows(inFolder(folder, files)), folder));
  const workspaceFolders = [{ uri: other, name: 'site' }];
  const server = await startServer({ workspaceFolders, settings: { root: '.\\built' } });
  onTestFinished(server.stop);
  const save = (path, content) => {
    writeFileSync(join(project, path), content);
    const changes = [{ uri: other + path, type: 2 }];
    return server.connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
  };

  const file = server.open(text, `${own}robots.txt`);
  await expect.poll(() => codesOf(file), patience).toContain('blocks-page-resources');
  const diagnostics = await file.diagnostics();
  const related = diagnostics.flatMap(({ relatedInformation = [] }) => relatedInformation);
  expect([...new Set(related.map(({ location }) => location.uri))]).toEqual([file.uri]);
  const { range } = diagnostics.find(({ range }) => range.start.line === 2);
  const [action] = await file.ask('textDocument/codeAction', { range, context: { diagnostics } });
  const { edit } = await server.connection.sendRequest('codeAction/resolve', action);
  expect(edit.documentChanges[0].textDocument.uri).toBe(file.uri);
  expect(await file.ask('robotsTxt/lastCommit')).toMatchObject({ text });

  await save('built/index.html', '<!doctype html>');
  await expect.poll(() => codesOf(file), patience).not.toContain('blocks-page-resources');
  await save('robots-lens.json', '{ "sight": 1 }');
  expect((await file.diagnostics())[0].message).toMatch(/^robots-lens\.json/);

  const generator = server.open(nextApp['app/robots.ts'], `${own}web/app/robots.ts`);
  expect(await codesOf(generator)).not.toContain('blocks-everything');
  await save('web/lib/hidden.ts', "export const hidden = '/';");
  expect(await codesOf(generator)).toContain('blocks-everything');
});

test('the root of a drive is watched, and not its working folder', async () => {
  onWindows(inFolder('D', builtSite));
  const server = await startServer();
  onTestFinished(server.stop);
  await server.open(blocking('/cart/'), 'file:///D:/robots.txt').diagnostics();
  await expect.poll(() => JSON.stringify(server.sent('client/registerCapability'))).toContain('"file:///d%3A/"');
});

/** Loads a file through a Host that holds nothing, and notes what it is asked for. */
async function load(uri, text, flags = {}) {
  const asked = [];
  const host = { readFile: async (each) => void asked.push(each), readFolder: async (each) => asked.push(each) && [] };
  const { served } = await loadFile({ host, flags, folder: uri.replace(/[^/]*$/, '') }, Buffer.from(text), uri);
  return { asked, root: served.setting.config.root };
}

test.each(['file:///c%3A/', 'file://server/share/'])('nothing above %s is asked for', async (top) => {
  const { asked } = await load(`${top}app/robots.ts`, nextApp['app/robots.ts']);
  expect(asked).toContain(`${top}robots-lens.json`);
  expect(asked.filter((uri) => !uri.startsWith(top))).toEqual([]);
});

test.each([
  ['file://server/share/site/', '..\\..\\built', 'file://server/share/built/'],
  ['file://server/share/site/', 'D:\\built', 'file:///d%3A/built/'],
  ['file:///home/site/', '//srv/built', 'file:///srv/built/'],
])('in %s the root %s is %s', async (folder, root, expected) => {
  expect((await load(`${folder}robots.txt`, blocking('/cart/'), { root })).root).toBe(expected);
});

test('a root on a share is refused', async () => {
  const loading = load('file:///C:/site/robots.txt', blocking('/cart/'), { root: '\\\\server\\share\\built' });
  await expect(loading).rejects.toThrow('network share');
});

test("the client finds a page's robots.txt, whatever the case of the drive", () => {
  const sources = ['/C:/work/blog/robots.txt', '/C:/work/shop/robots.txt'];
  expect(ownersOf('/c:/work/shop/index.html', sources, ['/C:/work/'])).toEqual([sources[1]]);
});
