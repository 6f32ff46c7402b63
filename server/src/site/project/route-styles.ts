/** How a framework makes routes of the file names in one folder. */

export interface Style {
  /** Each matches the end of a file's path that is no part of the address. */
  page?: RegExp;
  endpoint?: RegExp;
  /** Matches the paths that are no route. */
  hidden?: RegExp;
  /** Matches the images that the framework links from each page by itself. */
  linked?: RegExp;
  /** Its pages get the configured languages as a prefix. */
  hasLanguages?: true;
}

export const routeStyles = {
  'next-app': {
    page: /(^|\/)page\.([jt]sx?|mdx?)$/,
    endpoint: /(^|\/)route\.[jt]sx?$|(?<=(^|\/)((opengraph|twitter)-image|(apple-)?icon)\d?)\.[jt]sx?$/,
    linked: /(^|\/)((opengraph|twitter)-image|(apple-)?icon)\d?\.([jt]sx?|png|jpe?g|gif|svg|ico)$|^favicon\.ico$/,
    hidden: /(^|\/)(_|@|\(\.)/,
  },
  'next-pages': {
    page: /\.([jt]sx?|mdx?)$/,
    endpoint: /(?<=\.(txt|xml))\.[jt]sx?$/,
    hidden: /^(_|404\.|500\.)|\.(d|test|spec)\.\w+$/,
    hasLanguages: true,
  },
  astro: { page: /\.(astro|mdx?|html)$/, endpoint: /\.[jt]s$/, hidden: /(^|\/)_|^(404|500)\./ },
  nuxt: { page: /(\.(client|server))?\.(vue|[jt]sx)$/, hidden: /(^|\/)-/, hasLanguages: true },
  nitro: { endpoint: /(\.(get|post|put|patch|delete))?\.[jt]s$/, hidden: /^(?!(api|routes)\/)/ },
  sveltekit: { page: /(^|\/)\+page(@[^/]*)?\.svelte$/, endpoint: /(^|\/)\+server\.[jt]s$/ },
  unread: {},
} satisfies Record<string, Style>;

export type RouteStyle = keyof typeof routeStyles;
