import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folderWith } from '../support/command';

/** Until the test ends, the programs that it starts see these files, such as `C/site/robots.txt`, on Windows' drives. */
export function onWindows(files, cwd = 'C:\\') {
  const drives = folderWith({ ...files, 'C/Git/git.exe': '' });
  chmodSync(join(drives, 'C/Git/git.exe'), 0o755);
  vi.stubEnv('WINDOWS_DRIVES', drives).stubEnv('WINDOWS_CWD', cwd);
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(require.resolve('./as-windows.cjs'))}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  return drives;
}

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export const oddName = 'Büro #1 100%';
export const blocking = (path) => `User-agent: *\r\nDisallow: ${path}\r\n`;

/** Its home page needs a script in /assets/. */
export const builtSite = {
  'index.html': '<!doctype html><script src="/assets/app.js"></script>',
  'assets/app.js': '',
};

export const nextApp = {
  'package.json': '{ "dependencies": { "next": "15.0.0" } }',
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
  'app/robots.ts': `import { hidden } from '@/hidden';
export default function robots() {
  return { rules: { userAgent: '*', disallow: hidden } };
}`,
  'lib/hidden.ts': "export const hidden = '/cart/';",
};
