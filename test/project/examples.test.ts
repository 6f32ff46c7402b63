import { once } from 'node:events';
import { cpSync, readFile, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, run } from '../support/command';
import { commitAll } from '../support/folders';
import { pages } from './pages';

/** A copy of docs/samples, and the address at which its folder `public` is served. */
async function sampleSite() {
  const cwd = folderWith();
  cpSync('docs/samples', cwd, { recursive: true });
  const server = createServer(({ url }, response) =>
    readFile(join(cwd, 'public', url === '/' ? 'index.html' : url), (error, body) => {
      response.writeHead(error ? 404 : 200, { 'content-type': url.endsWith('.txt') ? 'text/plain' : 'text/html' });
      response.end(body);
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { cwd, origin: `http://127.0.0.1:${server.address().port}` };
}

const shownOrigin = 'http://127.0.0.1:8000';

test.each(pages.filter((page) => readFileSync(page, 'utf8').includes('```console')))(
  '%s shows what its commands print (npm run docs)',
  async (page) => {
    const { cwd, origin } = await sampleSite();
    const parts = readFileSync(page, 'utf8').split(/(?<=^```console\n)([^]*?)(?=^```$)/m);
    for (let index = 1; index < parts.length; index += 2) {
      const [line] = parts[index].split('\n');
      expect(line).toMatch(/^\$ robots-lens /);
      const { code, out, err } = await run(line.replace(shownOrigin, origin).split(' ').slice(2), { cwd });
      expect(code, `${line}\n${err}`).toBeOneOf([0, 1]);
      parts[index] = `${line}\n${(out + err).replaceAll(origin, shownOrigin)}`;
    }
    await expect(parts.join('')).toMatchFileSnapshot(resolve(page));
  },
);

const examplesIn = (help) =>
  [.../^Examples:\n[^]*?\n\n/.exec(help)[0].matchAll(/^ {2}robots-lens (.*)/gm)].map(([, args]) => args);

test('the help opens with an example for each task, and that of each command with examples that run', async () => {
  const { out: help } = await run(['--help']);
  expect(examplesIn(help).map((args) => args.split(' ')[0])).toEqual(['check', 'test', 'policy', 'diff', 'traffic']);

  const { cwd, origin } = await sampleSite();
  const files = {
    'robots.txt': 'User-agent: *\nDisallow: /book\n',
    'app/robots.ts': "export default () => ({ rules: { userAgent: '*', disallow: '/cart/' } });\n",
    'public/index.html': '<title>Home</title>',
  };
  cpSync(folderWith(files), cwd, { recursive: true });
  commitAll(cwd);
  const names = [...help.split('Commands:')[1].matchAll(/^ {2}(?!help)([a-z]+)/gm)].map(([, name]) => name);
  expect(names).toContain('lsp');
  for (const name of names) {
    const examples = examplesIn((await run([name, '--help'])).out);
    expect(examples, name).not.toEqual([]);
    for (const example of examples) {
      const { code, out, err } = await run(example.replace('https://shop.example', origin).split(' '), { cwd });
      expect(code, `${example}\n${out}${err}`).toBeOneOf([0, 1]);
    }
  }
});
