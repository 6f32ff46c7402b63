/** Builds small sites with the real frameworks, and holds what they serve against what we say is served. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findOrInstall } from '../editor/programs';
import { run } from '../support/command';
import { installSites, offline } from './install';

const packages = installSites();
const bin = (name) => join(packages, 'node_modules/.bin', name);
const exec = (program, args, cwd) => promisify(execFile)(program, args, { cwd, env: offline });

/** Each candidate has a rule that names it, so the served text shows where it came from. */
const markOf = (path) => `/from-${path.replace(/\W+/g, '-')}/`;
const plain = (path) => `User-agent: *\nDisallow: ${markOf(path)}\n`;
const route = (path) => `export const GET = () => new Response(${JSON.stringify(plain(path))});`;
const metadata = (path) =>
  `export default function robots() { return { rules: { userAgent: '*', disallow: '${markOf(path)}' } }; }`;

function layOut(files) {
  const site = mkdtempSync(join(packages, 'site-'));
  onTestFinished(() => rmSync(site, { recursive: true, force: true }));
  // With a repository of its own, nothing above the site counts, such as what our own git ignores.
  for (const [path, text] of Object.entries({ '.git/HEAD': '', ...files })) {
    mkdirSync(dirname(join(site, path)), { recursive: true });
    writeFileSync(join(site, path), typeof text === 'function' ? text(path) : text);
  }
  return site;
}

const builtBy = (program, args, output) => async (site) => {
  await exec(program(), args, site);
  const file = join(site, output, 'robots.txt');
  return existsSync(file) && readFileSync(file, 'utf8');
};

/** A file that is served is never called unserved, and one that is not served never passes. */
const table = (serve, base, rows) =>
  test.each(rows)('%s', async (_what, files) => {
    const site = layOut({ ...base, ...files });
    const candidates = Object.keys(files).filter((path) => typeof files[path] === 'function');
    const { out } = await run(['check', ...candidates, '--format', 'json'], { cwd: site });
    const served = await serve(site).catch((error) => (error.code === 'EISDIR' ? '' : Promise.reject(error)));
    expect(JSON.parse(out).files).toHaveLength(candidates.length);
    for (const { path, diagnostics } of JSON.parse(out).files) {
      const codes = diagnostics.map(({ code }) => code).join();
      if (served && served.includes(markOf(path))) expect(codes, path).not.toContain('unserved-file');
      else expect(codes, path).toMatch(/unserved-file|competing-files/);
    }
  });

describe('Hugo', () => {
  const config = (more) => ({ 'hugo.toml': `baseURL = "https://a.test/"\n${more}\n` });
  const all = Object.fromEntries(
    ['', 'themes/a/', 'themes/b/'].flatMap((folder) =>
      ['layouts', 'static'].map((kind) => [`${folder}${kind}/robots.txt`, plain]),
    ),
  );
  const on = 'enableRobotsTXT = true';
  table(
    builtBy(() => findOrInstall('hugo'), ['--quiet'], 'public'),
    {},
    [
      ['the switch on', { ...config(`${on}\ntheme = "a"`), ...all }],
      ['the switch off', { ...config('theme = "a"'), ...all }],
      ['the switch below a table', { ...config(`[params]\n${on}`), ...all }],
      ['the kind disabled', { ...config(`${on}\ndisableKinds = ["robotstxt"]`), ...all }],
      ['its own template', { ...config(on), 'static/robots.txt': plain }],
      [
        "a theme's template",
        { ...config(`${on}\ntheme = "a"`), 'static/robots.txt': plain, 'themes/a/layouts/robots.txt': plain },
      ],
      ['two templates', { ...config(on), 'layouts/robots.txt': plain, 'layouts/_default/robots.txt': plain }],
      [
        "an older template and a theme's",
        { ...config(`${on}\ntheme = "a"`), 'layouts/_default/robots.txt': plain, 'themes/a/layouts/robots.txt': plain },
      ],
      [
        "a template and a theme's older one",
        { ...config(`${on}\ntheme = "a"`), 'layouts/robots.txt': plain, 'themes/a/layouts/_default/robots.txt': plain },
      ],
      ['beside the configuration', { ...config(''), 'static/a.txt': '', 'robots.txt': plain }],
    ],
  );
});

describe('Eleventy', () => {
  const config = (more) => ({
    'eleventy.config.cjs': `module.exports = (c) => { ${more} return { dir: { input: 'src' } }; };`,
  });
  const template = (frontMatter) => (path) => `---\n${frontMatter}\n---\n${plain(path)}`;
  table(
    builtBy(() => bin('eleventy'), [], '_site'),
    { 'src/index.md': '' },
    [
      ['no copy', { ...config(''), 'src/robots.txt': plain }],
      ['a copy of the file', { ...config("c.addPassthroughCopy('src/robots.txt');"), 'src/robots.txt': plain }],
      [
        'a folder copied to the root',
        { ...config("c.addPassthroughCopy({ public: '/' });"), 'public/robots.txt': plain },
      ],
      [
        'a folder that keeps its name',
        { ...config("c.addPassthroughCopy('src/static');"), 'src/static/robots.txt': plain },
      ],
      ['a permalink', { ...config(''), 'src/robots.njk': template('permalink: /robots.txt') }],
      ['no permalink', { ...config(''), 'src/robots.txt.njk': template('title: a') }],
    ],
  );
});

describe('Astro', () => {
  const base = {
    'package.json': '{ "type": "module", "dependencies": { "astro": "5" } }',
    'src/pages/index.astro': '',
  };
  table(
    builtBy(() => bin('astro'), ['build'], 'dist'),
    base,
    [
      ['a route', { 'src/pages/robots.txt.ts': route }],
      ['a file and a route', { 'public/robots.txt': plain, 'src/pages/robots.txt.ts': route }],
      ['a file in src', { 'src/robots.txt': plain }],
    ],
  );
});

describe('Next.js', () => {
  const base = {
    'package.json': '{ "dependencies": { "next": "15" } }',
    'app/layout.js': 'export default function Layout({ children }) { return <html><body>{children}</body></html>; }',
    'app/page.js': 'export default function Page() { return null; }',
  };
  /** Two thirds of a build would go into making it small, and into listing the files to deploy. */
  const hasty = `module.exports = {
  outputFileTracingRoot: __dirname,
  experimental: { webpackBuildWorker: false },
  webpack(config) {
    config.cache = config.devtool = config.optimization.minimize = false;
    config.plugins = config.plugins.filter((plugin) => plugin.constructor.name !== 'TraceEntryPointsPlugin');
    return config;
  },
};`;
  const serve = async (site) => {
    writeFileSync(join(site, 'next.config.js'), hasty);
    await exec(bin('next'), ['build', '--no-lint'], site);
    const server = spawn(bin('next'), ['start', '--hostname', '127.0.0.1', '--port', '0'], { cwd: site, env: offline });
    onTestFinished(() => void server.kill());
    let said = '';
    while (!said.includes('Ready')) said += (await once(server.stdout, 'data'))[0];
    const response = await fetch(`${/http:\/\/127\.0\.0\.1:\d+/.exec(said)[0]}/robots.txt`, { redirect: 'manual' });
    return response.ok && response.text();
  };
  const middleware = (skipped) => ({
    'middleware.js': `import { NextResponse } from 'next/server';
export function middleware(request) {
  return request.cookies.has('visit') ? NextResponse.next() : NextResponse.redirect(new URL('/in', request.url));
}
export const config = { matcher: ['/((?!${skipped}).*)'] };`,
  });
  table(serve, base, [
    [
      'generators below the app folder',
      { 'app/(site)/robots.js': metadata, 'app/[locale]/robots.js': metadata, 'robots.txt': plain },
    ],
    ['a middleware for all paths', { ...middleware('_next'), 'public/robots.txt': plain }],
    ['a middleware that leaves the file out', { ...middleware('_next|robots.txt'), 'app/robots.js': metadata }],
  ]);
});
