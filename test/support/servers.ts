import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { findOrInstall } from '../editor/programs';

/** Real web servers on loopback, which serve the folder `public`. */

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export const nginx = {
  name: 'nginx.conf',
  program: findOrInstall('nginx'),
  args: (folder) => ['-p', folder, '-c', join(folder, 'nginx.conf'), '-e', 'stderr'],
  file: (body, port) => `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
${process.getuid() === 0 ? 'user root root;' : ''}
http {
  access_log off;
  ${['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map((each) => `${each}_temp_path temp;`).join(' ')}
  server {
    listen 127.0.0.1:${port};
    root public;
    ${body}
  }
}`,
};

export const caddy = {
  name: 'Caddyfile',
  program: findOrInstall('caddy'),
  args: () => ['run', '--config', 'Caddyfile'],
  file: (body, port) => `{
  admin off
  auto_https off
  persist_config off
}
(closed) {
  respond /robots.txt "User-agent: snippet"
}
http://127.0.0.1:${port} {
  bind 127.0.0.1
  root * public
  file_server
  ${body}
}`,
};

/** The server runs until `use` is done. */
export async function whileRunning({ program, args }, cwd, use) {
  const child = spawn(program, args(cwd), { cwd, env: { HOME: cwd, PATH: process.env.PATH }, stdio: 'ignore' });
  const closed = once(child, 'close');
  try {
    return await use(child);
  } finally {
    child.kill();
    await closed;
  }
}
