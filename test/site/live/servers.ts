import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

export const rules = 'User-agent: *\nDisallow: /cart/\n';

export const answer =
  (status, body: string | Buffer = '', type = 'text/plain', headers = {}) =>
  (_request, response) =>
    response.writeHead(status, { 'content-type': type, ...headers }).end(body);

/** Puts a server on loopback until the test ends, and gives its host and port. */
export async function listen(server) {
  const sockets = new Set<{ destroy(): void }>();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${server.address().port}`;
}

export const serve = async (handler) => `http://${await listen(createServer(handler))}`;

export const page = (head = '', headers = {}) =>
  answer(200, `<!doctype html><html>${head}</html>`, 'text/html', headers);
export const redirect = (location) => answer(301, '', 'text/plain', { location });
export const urlset = (...urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

/** A site with a handler for each path. `other` answers the rest, or else 404 does. It notes what it is asked. */
export async function siteWith(handlersFor) {
  const asked = [];
  let [open, most] = [0, 0];
  const origin = await serve((request, response) => {
    asked.push(`${request.method} ${request.url}`);
    most = Math.max(most, ++open);
    response.on('close', () => open--);
    (handlers[request.url] ?? handlers.other ?? answer(404))(request, response);
  });
  const handlers = handlersFor(origin);
  return { origin, asked, handlers, open: () => open, mostAtOnce: () => most };
}

/** Its robots.txt is faultless as a text. */
export const brokenSite = () =>
  siteWith((origin) => ({
    '/robots.txt': answer(
      200,
      `User-agent: *\nDisallow: /theme/\nDisallow: /thanks\nSitemap: ${origin}/sitemap.xml\nSitemap: ${origin}/pages.xml\n`,
    ),
    '/': page(`<link rel="stylesheet" href="${origin}/theme/a.css">`),
    '/wp-sitemap.xml': answer(200, urlset(`${origin}/`)),
    '/pages.xml': answer(200, urlset(`${origin}/thanks`, `${origin}/thanks/`)),
    '/thanks': redirect('/thanks/'),
    '/thanks/': page('', { 'x-robots-tag': 'bingbot: all, googlebot: nofollow, noindex' }),
  }));
