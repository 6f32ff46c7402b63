import type { ListRow } from '../../protocol/lists';
import { withoutWww } from '../../site/host-names';
import { knownSite } from '../../site/site-facts';
import { groupBy, oncePer, remembered } from '../../support/collections';
import { describeCounts } from '../../support/counts';
import { parseRequest, type Request } from '../../support/urls';
import { clip, count, list } from '../../support/wording';
import type { RobotsFile } from '../robots-file';

export interface ListedUrl extends ListRow {
  request: Request;
}

const mostShownHosts = 3;

/** A list's rows by their origin, the commonest first. Paths have none, and are left out. */
export const rowsByOrigin = oncePer((rows: readonly ListRow[]): [string, ListRow[]][] => {
  const origins = new Map<string, string | undefined>();
  const originOf = ({ url, error }: ListRow): string | undefined => {
    const start = error ? undefined : /^\w+:\/\/[^/?#]+/.exec(url)?.[0];
    return start && remembered(origins, start, () => parseRequest(start)?.origin);
  };
  return [...groupBy(rows, originOf)]
    .flatMap(([origin, same]): [string, ListRow[]][] => (origin ? [[origin, same]] : []))
    .sort(([, one], [, other]) => other.length - one.length);
});

/** Exports mix http with https and www with none, and mean one site by them. */
const hostOf = (origin: string): string => withoutWww(origin.slice(origin.indexOf('//') + 2));

/** Without a stated site every row is judged, though one file cannot cover them all. */
export function severalSitesNotes(rows: readonly ListRow[], { siteFacts }: RobotsFile): string[] {
  const origins = siteFacts.statedSite ? [] : rowsByOrigin(rows);
  if (origins.length < 2) return [];
  return [
    `The URLs are of several sites (${list(origins.map(([origin]) => clip(origin)))}), and each has a robots.txt of its own. All are judged by this one. State the site's address to leave the others out.`,
  ];
}

/** How a list's pages and traffic are added up, so that those of two hosts are never in one figure. */
export class Figures {
  /** What a reader of the figures must be told. */
  readonly notes: string[];
  /** The guessed site's host, where the list has it among others. Then only its URLs count. */
  private readonly home: string | undefined;
  private readonly namesHosts: boolean;

  constructor(rows: readonly ListRow[], file: RobotsFile) {
    const origins = file.siteFacts.statedSite ? [] : rowsByOrigin(rows);
    const hosts = new Set(origins.map(([origin]) => hostOf(origin)));
    const site = knownSite(file.model.document, file.siteFacts);
    const guess = site && hostOf(site);
    // A guess that fits no row is probably wrong, as when the Sitemap line names a CDN. It leaves nothing out.
    this.home = guess && hosts.size > 1 && hosts.has(guess) ? guess : undefined;
    this.namesHosts = hosts.size > 1 || (guess !== undefined && hosts.size === 1 && !hosts.has(guess));
    const others = origins.filter(([origin]) => !this.includes({ origin }));
    const leftOut = others.flatMap(([, same]) => same);
    const traffic = describeCounts(leftOut);
    const names = list([...new Set(others.map(([origin]) => clip(hostOf(origin))))]);
    this.notes = this.home
      ? [
          `This file seems to be for ${clip(this.home)}, so pages and traffic are counted without the ${count(leftOut.length, 'row')}${traffic && ` with ${traffic}`} on ${names}. State the site's address to be sure.`,
        ]
      : severalSitesNotes(rows, file);
  }

  includes({ origin }: Pick<Request, 'origin'>): boolean {
    return !this.home || !origin || hostOf(origin) === this.home;
  }

  /** "2 pages with 7,300 clicks", host by host where there are several. Empty if none of the URLs counts. */
  describe(urls: readonly ListedUrl[], withTraffic = true): string {
    const placeOf = ({ request: { origin } }: ListedUrl): string => {
      const host = this.home ?? (origin && hostOf(origin));
      return !this.namesHosts ? '' : host ? ` on ${clip(host)}` : ' listed without a host';
    };
    const counted = urls.filter(({ request }) => this.includes(request));
    const places = [...groupBy(counted, placeOf)];
    const parts = places.slice(0, mostShownHosts).map(([place, same]) => {
      // Rows that differ only in their #fragment are one page, and so are a path and its full URL.
      const pages = new Set(same.map(({ request }) => request.path)).size;
      const traffic = withTraffic ? describeCounts(same) : '';
      return `${count(pages, 'page')}${traffic && ` with ${traffic}`}${place}`;
    });
    const more = places.length - parts.length;
    return list(more > 0 ? [...parts, `more on ${count(more, 'other host')}`] : parts);
  }
}
