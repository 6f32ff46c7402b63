import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';

/** In a hook git sets these for the folder that the hook starts in, and they mislead it in any other. */
const placeVariables = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_PREFIX'];

/** Any other entry leads into the user's project: an empty or relative one, or one that npm has added. */
const programFolders = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
  .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin/.test(folder));

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** By its whole path, because Windows looks for a bare name in the working folder first. */
const program = programFolders
  .map((folder) => join(folder, process.platform === 'win32' ? 'git.exe' : 'git'))
  .find(isProgram);

/** Undefined if git fails or is missing. A repository's own monitor program is never run. */
export function git(folder: string, args: string[], input?: string): Buffer | undefined {
  if (!program) return undefined;
  const kept = Object.entries(process.env).filter(([name]) => !placeVariables.includes(name) && !/^path$/i.test(name));
  const { status, stdout } = spawnSync(program, ['-C', resolve(folder), '-c', 'core.fsmonitor=false', ...args], {
    cwd: dirname(program),
    env: { ...Object.fromEntries(kept), PATH: programFolders.join(delimiter) },
    input,
    maxBuffer: 256 * 1024 * 1024,
  });
  return status === 0 ? stdout : undefined;
}

/** Undefined if git fails or prints nothing. */
export function gitLine(folder: string, args: string[]): string | undefined {
  return git(folder, args)?.toString().replace(/\n$/, '') || undefined;
}

/** Paths from the folder; those of folders end in a slash. A file that git tracks is never among them. */
export function ignoredByGit(folder: string): string[] {
  const listed = git(folder, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
  const paths = listed?.toString().split('\0') ?? [];
  // Whoever names an ignored folder wants it searched.
  return paths.includes('./') ? [] : paths;
}

export function repositoryRoot(folder: string): string | undefined {
  return gitLine(folder, ['rev-parse', '--show-toplevel']);
}
