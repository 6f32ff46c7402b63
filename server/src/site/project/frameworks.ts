import type { RouteStyle } from './route-styles';

/** What a project may state about its site. */
export type SettingName =
  /** The site's address. A path in it is the base. */
  | 'site'
  /** The path that the site is published under. */
  | 'base'
  | 'trailingSlash'
  /** Astro: `file` writes /about.html, which is served without a slash. */
  | 'pageFormat'
  /** Astro: with `server` a page answers without a slash too. */
  | 'output'
  /** Where scripts and style sheets are served from instead. */
  | 'assetPrefix'
  /** next-intl: `never` keeps `[locale]` out of the URL. */
  | 'localePrefix'
  /** The languages that the framework puts before each page's path, with commas between them. */
  | 'locales'
  | 'defaultLocale'
  /** Nuxt: which languages get a prefix. */
  | 'localeStrategy'
  /** Set when languages have hosts of their own. */
  | 'localeDomains'
  /** Nuxt: set when paths are translated. */
  | 'localePaths'
  /** Whether `template` is served. */
  | 'servesTemplate';

export interface SettingsFile {
  /** From the project's folder, where `*` is any one folder. Of a script, without the extension. */
  paths: readonly string[];
  /** Keys with dots between them. In a script the first is the name of an export. */
  keys: Partial<Record<SettingName, string>>;
}

/** Folders are relative to the project's and end in a slash. */
export interface Framework {
  name: string;
  /** Any one of these in package.json marks the project. */
  packages?: readonly string[];
  /** So do the entries of its folder, if each of these matches one. */
  marks?: readonly RegExp[];
  /** So does this folder. */
  markFolder?: string;
  /** Its files are served as they are. */
  staticFolder?: string;
  buildFolders?: readonly string[];
  /** The folders of its routes, and how their file names are read. */
  routeFolders?: Readonly<Record<string, RouteStyle>>;
  /** Matches the path of a robots file that lies in none of the folders above and is the project's all the same. */
  otherHomes?: RegExp;
  /** The template that it can serve as /robots.txt. */
  template?: string;
  /** The folder that its scripts and style sheets are served from, and a typical file in it. */
  assets?: [folder: string, sample: string];
  /** Its pages end in a slash unless it is told otherwise. */
  addsSlash?: true;
  /** The first file that has a setting decides it. */
  settings?: readonly SettingsFile[];
}

const inSrcToo = (path: string): string[] => [path, `src/${path}`];
const hugoConfigs = ['config/production/', '', 'config/_default/'].flatMap((folder) =>
  ['hugo', 'config'].flatMap((name) => ['toml', 'yaml', 'yml', 'json'].map((type) => `${folder}${name}.${type}`)),
);

export const frameworks: readonly Framework[] = [
  {
    name: 'Next.js',
    packages: ['next'],
    marks: [/^next\.config\./],
    staticFolder: 'public/',
    buildFolders: ['out/'],
    routeFolders: { 'app/': 'next-app', 'src/app/': 'next-app', 'pages/': 'next-pages', 'src/pages/': 'next-pages' },
    assets: ['/_next/', 'static/chunks/main.js'],
    settings: [
      {
        paths: ['next.config'],
        keys: {
          base: 'default.basePath',
          trailingSlash: 'default.trailingSlash',
          assetPrefix: 'default.assetPrefix',
          locales: 'default.i18n.locales',
          defaultLocale: 'default.i18n.defaultLocale',
          localeDomains: 'default.i18n.domains',
        },
      },
      { paths: [...inSrcToo('app/layout'), ...inSrcToo('app/*/layout')], keys: { site: 'metadata.metadataBase' } },
      { paths: inSrcToo('i18n/routing'), keys: { localePrefix: 'routing.localePrefix' } },
    ],
  },
  {
    name: 'Astro',
    packages: ['astro'],
    marks: [/^astro\.config\./],
    staticFolder: 'public/',
    buildFolders: ['dist/', 'dist/client/'],
    routeFolders: { 'src/pages/': 'astro' },
    assets: ['/_astro/', 'index.css'],
    addsSlash: true,
    settings: [
      {
        paths: ['astro.config'],
        keys: {
          site: 'default.site',
          base: 'default.base',
          trailingSlash: 'default.trailingSlash',
          pageFormat: 'default.build.format',
          output: 'default.output',
          assetPrefix: 'default.build.assetsPrefix',
        },
      },
    ],
  },
  {
    name: 'Nuxt',
    packages: ['nuxt'],
    marks: [/^nuxt\.config\./],
    staticFolder: 'public/',
    buildFolders: ['.output/public/'],
    routeFolders: { 'pages/': 'nuxt', 'app/pages/': 'nuxt', 'server/': 'nitro' },
    otherHomes: /^static\//,
    assets: ['/_nuxt/', 'entry.js'],
    settings: [
      {
        paths: ['nuxt.config'],
        keys: {
          site: 'default.site.url',
          base: 'default.app.baseURL',
          trailingSlash: 'default.site.trailingSlash',
          assetPrefix: 'default.app.cdnURL',
          locales: 'default.i18n.locales',
          defaultLocale: 'default.i18n.defaultLocale',
          localeStrategy: 'default.i18n.strategy',
          localeDomains: 'default.i18n.differentDomains',
          localePaths: 'default.i18n.pages',
        },
      },
    ],
  },
  {
    name: 'SvelteKit',
    packages: ['@sveltejs/kit'],
    staticFolder: 'static/',
    buildFolders: ['build/'],
    routeFolders: { 'src/routes/': 'sveltekit' },
    assets: ['/_app/', 'immutable/entry/app.js'],
    settings: [
      { paths: ['svelte.config'], keys: svelteKitKeys('default.kit') },
      { paths: ['vite.config'], keys: svelteKitKeys('default.plugins.sveltekit') },
    ],
  },
  {
    name: 'Docusaurus',
    packages: ['@docusaurus/core'],
    marks: [/^docusaurus\.config\./],
    staticFolder: 'static/',
    buildFolders: ['build/'],
    assets: ['/assets/', 'js/main.js'],
    settings: [{ paths: ['docusaurus.config'], keys: { site: 'default.url', base: 'default.baseUrl' } }],
  },
  {
    name: 'React Router',
    packages: ['@react-router/dev', '@remix-run/dev', '@remix-run/react'],
    staticFolder: 'public/',
    routeFolders: { 'app/routes/': 'unread' },
  },
  {
    name: 'Hugo',
    marks: [/^(hugo\.(toml|ya?ml|json)|config\.(toml|ya?ml))$/, /^hugo\.|^(archetypes|content|layouts|static|themes)$/],
    markFolder: 'config/_default/',
    staticFolder: 'static/',
    buildFolders: ['public/'],
    otherHomes: /^layouts\//,
    template: 'layouts/robots.txt',
    settings: [{ paths: hugoConfigs, keys: { site: 'baseURL', servesTemplate: 'enableRobotsTXT' } }],
  },
  {
    name: 'Jekyll',
    marks: [/^_config\.ya?ml$/],
    buildFolders: ['_site/'],
    settings: [{ paths: ['_config.yml', '_config.yaml'], keys: { site: 'url', base: 'baseurl' } }],
  },
  {
    name: 'MkDocs',
    marks: [/^mkdocs\.ya?ml$/],
    staticFolder: 'docs/',
    buildFolders: ['site/'],
    settings: [{ paths: ['mkdocs.yml', 'mkdocs.yaml'], keys: { site: 'site_url' } }],
  },
  {
    name: 'Django',
    marks: [/^manage\.py$/],
    otherHomes: /^([^/]+\/){0,2}(templates|static)\/[^/]+$/,
    assets: ['/static/', 'css/site.css'],
    settings: [
      {
        paths: ['*/settings.py', '*/settings/production.py', '*/settings/base.py'],
        keys: { assetPrefix: 'STATIC_URL' },
      },
    ],
  },
  {
    name: 'Shopify',
    marks: [/^layout$/, /^templates$/],
    otherHomes: /^templates\/robots\.txt\.liquid$/,
    assets: ['/cdn/', 'shop/t/1/assets/theme.css'],
  },
];

function svelteKitKeys(options: string): SettingsFile['keys'] {
  return { site: `${options}.prerender.origin`, base: `${options}.paths.base`, assetPrefix: `${options}.paths.assets` };
}
