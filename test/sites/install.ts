import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';

/** The environment for a framework's command, in which it reports to nobody. */
export const offline = {
  ...process.env,
  ASTRO_TELEMETRY_DISABLED: '1',
  ASTRO_DISABLE_UPDATE_CHECK: 'true',
  NEXT_TELEMETRY_DISABLED: '1',
  NUXT_TELEMETRY_DISABLED: '1',
  NODE_ENV: 'production',
  NODE_EXTRA_CA_CERTS: '',
};

/** Installs this folder's package once for each lockfile. A site below the folder that it gives finds the packages. */
export function installSites() {
  mkdirSync('.cache/sites', { recursive: true });
  const folder = realpathSync('.cache/sites');
  const [lockfile, installed] = ['test/sites/package-lock.json', join(folder, 'installed.json')];
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(lockfile))) return folder;
  for (const name of ['package.json', 'package-lock.json', '.npmrc'])
    copyFileSync(join('test/sites', name), join(folder, name));
  // Two packages that Nuxt brings, and that no test loads, ask for a later Node.
  const flags = ['--ignore-scripts', '--include=dev', '--engine-strict=false', '--no-audit', '--no-fund'];
  execFileSync('npm', ['ci', ...flags], { cwd: folder, stdio: 'pipe' });
  copyFileSync(lockfile, installed);
  return folder;
}
