import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import which from 'which';

export const project = resolve(__dirname, '../..');
export const cache = join(project, '.cache');

const { name, version } = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'));
export const vsix = join(project, `${name}-${version}.vsix`);

export function onPath(...names) {
  return names.map((each) => which.sync(each, { nothrow: true })).find(Boolean);
}

/** The package on conda-forge of each program that the tests use, and its name in there where that differs. */
export const condaPackages = {
  'code-server': ['code-server=4.114.0'],
  caddy: ['caddy'],
  hugo: ['hugo=0.162'],
  hx: ['helix=25.07'],
  'jinja-python': ['jinja2', 'python3'],
  nginx: ['nginx'],
  nvim: ['nvim=0.12'],
  php: ['php=8'],
  ruby: ['ruby'],
};

/** From PATH, or else from conda-forge if micromamba is there to fetch it. */
export function findOrInstall(program) {
  const [condaPackage, installedAs = program] = condaPackages[program];
  const prefix = join(cache, program);
  const installed = join(prefix, 'bin', installedAs);
  const found = onPath(program) ?? (existsSync(installed) ? installed : undefined);
  if (found || !onPath('micromamba')) return found;
  console.log(`Installing ${condaPackage} from conda-forge into ${prefix}`);
  try {
    execFileSync(
      'micromamba',
      ['create', '--quiet', '--yes', '--prefix', prefix, '--channel', 'conda-forge', condaPackage],
      { stdio: 'inherit' },
    );
    return installed;
  } catch {
    return undefined;
  }
}

export const findCodeServer = () => findOrInstall('code-server');

export const findBrowser = (...preferred) =>
  process.env.CHROME_PATH ??
  onPath(...preferred, 'chromium', 'chromium-browser', 'google-chrome', 'chromium-headless-shell');
