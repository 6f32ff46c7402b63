import { generatorKindOf } from '../../sources/generators/names';
import { uniqueBy } from '../../support/collections';
import type { Pause } from '../../support/pause';
import { parseWebUrl } from '../../support/urls';
import { uriIn, type Disk } from '../disk';
import { isSameSite, publicOriginOf } from '../host-names';
import { originInCname } from '../scan';
import type { Route } from '../site';
import type { Framework } from './frameworks';
import { routesOf } from './routes';
import { routingOf, svelteKitRouting, type Routing } from './routing';
import { readSettings, type Settings } from './settings';

/** The app that a robots file belongs to, as far as it can be known without building it. */
export interface Project {
  /** The URI of its root, ending in a slash. */
  folder: string;
  framework: Framework;
  /** The path of the robots file in that folder. */
  file: string;
  /** The site's origin, and the file that states it. */
  address?: { origin: string; statedIn: string };
  /** Set when the site is published under a path, so that its robots.txt is too. Without a final slash. */
  base?: { path: string; statedIn: string };
  /** The request for a typical script or style sheet, and the folder that all of them are served from. */
  assets?: { folder: string; sample: string };
  /** The configuration says that they are served from another host. */
  hasAssetHost: boolean;
  /** The file lies where the framework does not serve it, and nothing suggests that something else does. */
  isUnserved?: boolean;
  routing: Routing;
  servesTemplate: boolean;
  routes: Route[];
  /** The app's other files that may claim /robots.txt too. `name` is the path in the app. */
  rivals: { uri: string; name: string }[];
}

/** A path as `/docs`, or empty for the root. */
export function normalBase(path: string): string {
  const segments = path.split('/').filter((segment) => segment && segment !== '.');
  return segments.map((segment) => `/${segment}`).join('');
}

function assetsOf({ assets }: Framework, { assetPrefix }: Settings, base: string): Project['assets'] {
  // A prefix that is not the usual folder is mostly a CDN's.
  if (!assets || assetPrefix === null || (assetPrefix && `${normalBase(assetPrefix)}/` !== assets[0])) return undefined;
  const folder = base + assets[0];
  return { folder, sample: folder + assets[1] };
}

/** All but the routes and rivals, which need a search. */
export async function readProject(disk: Disk, folder: string, framework: Framework, file: string): Promise<Project> {
  const { settings, statedIn } = await readSettings(disk, folder, framework.settings ?? []);
  const cname =
    (await originInCname(disk, folder)) ?? (await originInCname(disk, folder + (framework.staticFolder ?? '')));
  const origin = cname ?? publicOriginOf(settings.site ?? undefined);
  const site = parseWebUrl(settings.site ?? '');
  // Only where the address is the one place for the base does its path say where the files are served.
  const hasBaseSetting = framework.settings?.some(({ keys }) => keys.base);
  const path = normalBase(
    (hasBaseSetting ? (parseWebUrl(settings.base ?? '')?.pathname ?? settings.base) : site?.pathname) ?? '',
  );
  // GitHub Pages serves a custom domain from the root, and Read the Docs puts a project's robots.txt there.
  const isAtRoot =
    cname !== undefined ||
    site?.hostname.endsWith('.readthedocs.io') ||
    (await disk.names(folder)).some((name) => name.startsWith('.readthedocs.'));
  const base = cname ? '' : path;
  const assetHost = parseWebUrl(settings.assetPrefix?.replace(/^\/\//, 'https://') ?? '')?.host;
  return {
    folder,
    framework,
    file,
    address: origin ? { origin, statedIn: cname ? 'CNAME' : (statedIn.site ?? '') } : undefined,
    base: path && !isAtRoot ? { path, statedIn: (hasBaseSetting ? statedIn.base : statedIn.site) ?? '' } : undefined,
    assets: assetsOf(framework, settings, base),
    hasAssetHost: assetHost !== undefined && !(origin && isSameSite(assetHost, origin)),
    routing: routingOf(framework, settings, base),
    servesTemplate: settings.servesTemplate === 'true',
    routes: [],
    rivals: [],
  };
}

async function staticClaimants(disk: Disk, { folder, file, framework, servesTemplate }: Project): Promise<string[]> {
  const { staticFolder, template } = framework;
  const found = (await disk.names(folder)).filter((name) => generatorKindOf(name) === 'next-sitemap');
  for (const path of [staticFolder && `${staticFolder}robots.txt`, servesTemplate && template]) {
    // The file itself counts even before it is first saved.
    if (
      path &&
      (path === file || (await disk.names(folder + path.slice(0, -'robots.txt'.length))).includes('robots.txt'))
    )
      found.push(path);
  }
  return found;
}

export async function withRoutes(disk: Disk, project: Project, pause: Pause): Promise<Project> {
  const { folder, framework } = project;
  const routes: Route[] = [];
  const claimants = await staticClaimants(disk, project);
  for (const [routeFolder, style] of Object.entries(framework.routeFolders ?? {})) {
    const files = new Set((await disk.tree(folder + routeFolder, pause)).files);
    for (const file of files) {
      const routing =
        style === 'sveltekit'
          ? await svelteKitRouting(disk, folder + routeFolder, files, file, project)
          : project.routing;
      routes.push(...routesOf(file, style, routing));
      if (generatorKindOf(routeFolder + file) || (style === 'next-app' && file === 'robots.txt'))
        claimants.push(routeFolder + file);
    }
  }
  const rivals = claimants.includes(project.file) ? claimants.filter((name) => name !== project.file) : [];
  return {
    ...project,
    // A route or a generator may read the file.
    isUnserved: project.isUnserved && !claimants.some((name) => generatorKindOf(name)),
    routes: uniqueBy(routes, ({ path }) => path),
    rivals: rivals.map((name) => ({ uri: uriIn(folder, name), name })),
  };
}
