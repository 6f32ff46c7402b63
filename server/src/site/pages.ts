import { Parser } from 'htmlparser2';
import { parseUrl, parseWebUrl, pathAndQuery } from '../support/urls';
import type { Page, Reference } from './site';

const ownHost = 'site.invalid';
const previewImage = /^(og:image(:url|:secure_url)?|twitter:image(:src)?)$/i;
/** What these hold is no part of the page for a browser that runs scripts, as Googlebot's does. */
const isInert = (tag: string): boolean => tag === 'template' || tag === 'noscript';
/** A refresh without an address only loads the page again. */
const refreshWithAddress = /^\s*[\d.]+[\s;,]+[^\s;,]/;

/** Of a robots meta tag's content, or of the part of an X-Robots-Tag header that binds Googlebot. */
export function saysNoindex(directives: string): boolean {
  // In "max-image-preview: none" the word is a value.
  return directives
    .toLowerCase()
    .split(',')
    .some((part) => !part.includes(':') && part.split(/[\s;]/).some((word) => word === 'noindex' || word === 'none'));
}

/** `path` is the request that serves the page. */
export function readPage(path: string, html: string): Page {
  const page: Page = { path, resources: [], previewImages: [], icons: [] };
  let base = `http://${ownHost}${path}`;
  let inertDepth = 0;
  const add = (references: Reference[], address: string | undefined): void => {
    const url = address ? parseUrl(address, base) : undefined;
    if (!url?.protocol.startsWith('http')) return;
    references.push({ path: pathAndQuery(url), host: url.host === ownHost ? undefined : url.host });
  };
  const readLink = (rel: string, href = ''): void => {
    if (/\b(stylesheet|modulepreload)\b/i.test(rel)) add(page.resources, href);
    else if (/(^|\s)(apple-touch-)?icon\b/i.test(rel)) add(page.icons, href);
    else if (/^canonical$/i.test(rel)) page.canonicalOrigin = parseWebUrl(href)?.origin ?? page.canonicalOrigin;
  };
  const readMeta = (name: string, content: string): void => {
    if (previewImage.test(name)) add(page.previewImages, content);
    else if (/^og:url$/i.test(name)) page.canonicalOrigin ??= parseWebUrl(content)?.origin;
    else if (/^(robots|googlebot)$/i.test(name) && inertDepth === 0 && saysNoindex(content)) page.noindex = 'tag';
  };
  new Parser({
    onopentag(tag, { src, href, rel = '', name, property, content = '', 'http-equiv': header = '' }) {
      if (isInert(tag)) inertDepth++;
      else if (tag === 'script') add(page.resources, src);
      else if (tag === 'link') readLink(rel, href);
      else if (tag === 'meta' && /^refresh$/i.test(header))
        page.isRedirect ||= inertDepth === 0 && refreshWithAddress.test(content);
      else if (tag === 'meta') readMeta(property ?? name ?? '', content);
      else if (tag === 'base' && href) base = parseUrl(href, base)?.href ?? base;
    },
    onclosetag(tag) {
      if (isInert(tag)) inertDepth--;
    },
  }).end(html);
  return page;
}
