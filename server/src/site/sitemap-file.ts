import { Parser } from 'htmlparser2';
import type { Pause } from '../support/pause';
import { Refusal } from '../support/refusal';
import { parseUrl, parseWebUrl } from '../support/urls';
import { number } from '../support/wording';
import { readUpTo } from './host';

/** The limit of the sitemaps.org protocol. */
const maxSitemapUrls = 50_000;

const headBytes = 2048;
const chunkBytes = 64 * 1024;

export interface SitemapFile {
  isIndex: boolean;
  /** What could be read, even when there is a problem. */
  addresses: string[];
  problem?: string;
}

export async function unpack(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array> {
  const stream = new Blob([new Uint8Array(bytes)]).stream().pipeThrough(new DecompressionStream('gzip'));
  const unpacked = await readUpTo(stream, maxBytes).catch(() => {
    throw new Refusal('it is not valid gzip');
  });
  if (unpacked.length > maxBytes) throw new Refusal('it unpacks to more than 50 MiB, the limit for a sitemap');
  return unpacked;
}

interface Reader {
  write(text: string): void;
  end(): void;
}

function xmlReader(file: SitemapFile): Reader {
  const open: string[] = [];
  /** The xml:base that holds in each open element. */
  const bases: (string | undefined)[] = [];
  let address = '';
  let isClosed = false;
  let hasEnded = false;
  // An image's or a video's <loc> lies deeper than a page's.
  const isInLoc = (): boolean => open.length === 3 && open[2] === 'loc';
  const isAt = (...names: string[]): boolean =>
    open.length === names.length && names.every((name, at) => name === open[at]);
  const isInItemLink = (): boolean => isAt('rss', 'channel', 'item', 'link');
  const resolved = (href: string, base: string | undefined): string => parseUrl(href, base)?.href ?? href;
  const parser = new Parser(
    {
      onopentag(name, { href, rel = 'alternate', 'xml:base': base }) {
        // RSS has no namespace, so a prefix there marks another vocabulary.
        open.push(open[0] === 'rss' ? name : name.slice(name.indexOf(':') + 1));
        bases.push(base === undefined ? bases.at(-1) : resolved(base, bases.at(-1)));
        if (open.length === 1) file.isIndex = open[0] === 'sitemapindex';
        if (open.length === 1 && !/^(urlset|sitemapindex|rss|feed)$/.test(open[0] ?? ''))
          file.problem = 'it is not a sitemap';
        if (href && rel === 'alternate' && isAt('feed', 'entry', 'link'))
          file.addresses.push(resolved(href, bases.at(-1)));
        address = '';
      },
      ontext(text) {
        if (isInLoc() || isInItemLink()) address += text;
      },
      onclosetag(_name, isImplied) {
        // An item of a feed need not have a link.
        if (!isImplied && (isInLoc() || (isInItemLink() && address.trim()))) file.addresses.push(address.trim());
        open.pop();
        bases.pop();
        isClosed = open.length === 0 && !hasEnded;
      },
    },
    { xmlMode: true },
  );
  return {
    write: (text) => parser.write(text),
    end() {
      hasEnded = true;
      parser.end();
      if (!isClosed) file.problem ??= 'its XML ends too early';
    },
  };
}

function textReader(file: SitemapFile): Reader {
  let partial = '';
  const take = (line: string): void => {
    if (parseWebUrl(line.trim())) file.addresses.push(line.trim());
    else if (line.trim()) file.problem = 'it is neither XML nor a list of full URLs';
  };
  return {
    write(text) {
      const lines = text.split(/[\r\n]/);
      lines[0] = partial + (lines[0] ?? '');
      partial = lines.pop() ?? '';
      lines.forEach(take);
    },
    end: () => take(partial),
  };
}

/** Undefined for a template of a sitemap, which lists nothing yet. */
export async function parseSitemap(bytes: Uint8Array, pause: Pause): Promise<SitemapFile | undefined> {
  const head = new TextDecoder().decode(bytes.subarray(0, headBytes));
  // The articles in a feed may well quote a template.
  const [beforeArticles = ''] = head.split(/<(?:item|entry)[\s>]/, 1);
  if (/^\s*---|\{[{%]\s|\{\{|<%|<\?php/.test(beforeArticles)) return undefined;
  const file: SitemapFile = { isIndex: false, addresses: [] };
  if (head.trim() === '' && bytes.length < headBytes) return { ...file, problem: 'it is empty' };
  const reader = head.trimStart().startsWith('<') ? xmlReader(file) : textReader(file);
  const decoder = new TextDecoder();
  for (let offset = 0; offset < bytes.length && file.addresses.length <= maxSitemapUrls; offset += chunkBytes) {
    reader.write(decoder.decode(bytes.subarray(offset, offset + chunkBytes), { stream: true }));
    await pause();
  }
  reader.end();
  if (file.addresses.length <= maxSitemapUrls) return file;
  const problem = `it lists more than ${number(maxSitemapUrls)} URLs, the limit for a sitemap`;
  return { ...file, addresses: file.addresses.slice(0, maxSitemapUrls), problem };
}
