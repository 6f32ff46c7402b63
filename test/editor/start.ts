import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { startCodeServer } from './code-server';
import { cache, findCodeServer, onPath, project, vsix } from './programs';

/** npm start: opens a copy of the example in whichever VS Code can be had. */

const folder = join(cache, 'example');
const file = join(folder, 'robots.txt');

function openOnDesktop(program) {
  const args = [`--extensionDevelopmentPath=${project}`, '--new-window', folder, file];
  const isScript = /\.cmd$/i.test(program);
  const quoted = (text) => (isScript ? `"${text}"` : text);
  spawn(quoted(program), args.map(quoted), { stdio: 'inherit', shell: isScript }).on(
    'exit',
    (code) => (process.exitCode = code ?? 1),
  );
}

async function openInBrowser(program) {
  const password = randomBytes(12).toString('hex');
  // Unsaved edits are kept by the browser for one port, and the next start has another.
  const settings = { 'files.autoSave': 'onWindowChange' };
  const { urlFor } = await startCodeServer(program, {
    home: join(cache, 'start'),
    extensions: [vsix],
    settings,
    password,
  });
  const url = urlFor(folder, { openFile: file });
  console.log(`\nOpen ${url}\nPassword: ${password}\nCtrl+C stops it.`);
  const opener = process.platform === 'darwin' ? 'open' : process.env.DISPLAY && onPath('xdg-open');
  if (opener) spawn(opener, [url], { stdio: 'ignore' }).on('error', () => {});
}

async function main() {
  // What the user did to the copy is theirs to keep.
  cpSync(join(project, 'docs/example'), folder, { recursive: true, force: false });
  console.log(`The example is in ${folder}. Delete that folder to start afresh.`);
  const hasScreen = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  const installed = hasScreen && onPath('code', 'code-insiders', 'codium');
  if (installed) return openOnDesktop(installed);
  const codeServer = findCodeServer();
  if (codeServer) return openInBrowser(codeServer);
  return openOnDesktop(await downloadAndUnzipVSCode({ cachePath: join(cache, 'vscode') }));
}

main().catch((error) => {
  console.error(`Cannot open VS Code: ${error.message}. Install VS Code, code-server or micromamba, and try again.`);
  process.exit(1);
});
