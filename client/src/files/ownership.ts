import { outputFolder, siteFolderOf } from '../../../server/src/protocol/source-names';

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** VS Code gives a drive's letter in the case in which each file or folder was opened. */
const withLowerDrive = (path: string): string => path.replace(/^\/[A-Z]:/, (drive) => drive.toLowerCase());

/** Keeps those that score highest. */
function best(paths: readonly string[], score: (path: string) => number | boolean): string[] {
  const highest = Math.max(...paths.map((path) => Number(score(path))));
  return paths.filter((path) => Number(score(path)) === highest);
}

/**
 * The robots files that may rule the document at `path`. One is an answer; none or several are a question for the user.
 * `projects` are the folders, each with a final slash, that have a manifest or are workspace folders.
 */
export function ownersOf(path: string, sources: readonly string[], projects: readonly string[]): string[] {
  const owners = ownersAmong(withLowerDrive(path), sources.map(withLowerDrive), projects.map(withLowerDrive));
  return sources.filter((source) => owners.includes(withLowerDrive(source)));
}

function ownersAmong(path: string, sources: readonly string[], projects: readonly string[]): string[] {
  const siteOf = (source: string): string => siteFolderOf(source, projects);
  const [project = ''] = best(
    projects.filter((folder) => path.startsWith(folder)),
    (folder) => folder.length,
  );
  const inProject = sources.filter((source) => source.startsWith(project));
  const around = inProject.filter((source) => path.startsWith(siteOf(source)));
  // A README at the top speaks of the site below it, if there is only one.
  const near = around.length > 0 ? around : inProject.filter((source) => source.startsWith(folderOf(path)));
  if (around.length === 0 && new Set(near.map(siteOf)).size > 1) return near;

  const isBuilt = (file: string): boolean =>
    file
      .slice(project.length)
      .split('/')
      .some((name) => outputFolder.test(name));
  const preferences = [
    (source: string) => siteOf(source).length,
    (source: string) => isBuilt(source) === isBuilt(path),
    (source: string) => !/robots[._-][^/]*\.txt$|[.-]robots\.txt$/i.test(source),
  ];
  return preferences.reduce(best, near);
}
