import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

export function writeSettings(home, settings) {
  mkdirSync(join(home, 'data/User'), { recursive: true });
  const quiet = {
    'workbench.startupEditor': 'none',
    'chat.disableAIFeatures': true,
    'files.autoSave': 'off',
    'git.openRepositoryInParentFolders': 'never',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
  };
  writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify({ ...quiet, ...settings }));
}

/** Starts code-server on loopback with its own settings and extensions under `home`. Only tests go without a password. */
export async function startCodeServer(
  program,
  { home, extensions = [], settings = {}, password = '', trust = true, moreFlags = [], moreEnv = {} },
) {
  writeSettings(home, settings);
  writeFileSync(join(home, 'config.yaml'), '{}');
  const folders = [
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'data'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  // Its extension host needs the Node that came with it.
  const env = {
    ...process.env,
    PATH: dirname(program) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
    HASHED_PASSWORD: '',
    PORT: '',
    ...moreEnv,
  };
  for (const file of extensions) execFileSync(program, [...folders, '--install-extension', file, '--force'], { env });

  const flags = [
    '--auth',
    password ? 'password' : 'none',
    '--bind-addr',
    '127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    ...moreFlags,
  ];
  // The launcher is a script that leaves its child running, so the whole group is ended.
  const child = spawn(program, [...folders, ...flags, ...(trust ? ['--disable-workspace-trust'] : [])], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const stop = () => {
    process.off('exit', stop);
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
  };
  process.on('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(130));

  let complaints = '';
  child.stderr.on('data', (data) => (complaints += data));
  const listening = new Promise((resolve) => {
    child.stdout.on('data', (data) => {
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(data)?.[1];
      if (address) resolve(address);
    });
  });
  const address = await Promise.race([listening, once(child, 'exit').then(() => undefined)]);
  if (!address) throw new Error(`code-server did not start. ${complaints}`);

  const remote = (path) => `vscode-remote://${address}${path}`;
  /** `paths` are options of the workbench whose values are local paths. Without a folder, the window is empty. */
  const urlFor = (folder, paths = {}) => {
    const payload = [...Object.entries(paths).map(([key, path]) => [key, remote(path)]), ['skipWelcome', 'true']];
    const place = folder ? { [folder.endsWith('.code-workspace') ? 'workspace' : 'folder']: folder } : { ew: 'true' };
    return `http://${address}/?${new URLSearchParams({ ...place, payload: JSON.stringify(payload) })}`;
  };
  return { address, urlFor, stop };
}
