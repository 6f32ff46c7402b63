import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Connection } from 'vscode-languageserver';
import { Commit } from '../../node/commit';
import { git, gitLine } from '../../node/git';
import { lastCommit, type Committed } from '../../protocol/changes';
import { Refusal } from '../../support/refusal';

const maxBytes = 16 * 1024 * 1024;

/** Where a file was before `git mv`. */
function formerPlaceOf(path: string): string | undefined {
  const folder = dirname(path);
  const top = resolve(folder, gitLine(folder, ['rev-parse', '--show-cdup']) ?? '');
  const renames = git(top, ['diff-index', '--cached', '-z', '-M', '--name-status', '--diff-filter=R', 'HEAD', '--']);
  // Each rename is a status, the old path and the new one.
  const fields = renames?.toString().split('\0') ?? [];
  const former = fields.find((_, at) => at % 3 === 1 && resolve(top, fields[at + 1] ?? '') === path);
  return former && resolve(top, former);
}

async function textOf(path: string): Promise<string | undefined> {
  try {
    const { host } = new Commit('HEAD', path);
    const read = async (file?: string): Promise<Uint8Array | undefined> =>
      file ? host.readFile(pathToFileURL(file).href, maxBytes) : undefined;
    const bytes = (await read(path)) ?? (await read(formerPlaceOf(path)));
    return bytes && new TextDecoder().decode(bytes);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** For Node alone, which is why it is not among the other requests. */
export function handleLastCommit(connection: Connection): void {
  connection.onRequest(lastCommit, async ({ textDocument }): Promise<Committed | null> => {
    const path = fileURLToPath(textDocument.uri);
    const places = gitLine(dirname(path), ['rev-parse', '--absolute-git-dir', '--show-superproject-working-tree']);
    const [gitFolder, parent] = places?.split('\n') ?? [];
    if (!gitFolder) return null;
    return { text: await textOf(path), isPinned: parent !== undefined, gitFolder: pathToFileURL(gitFolder).href };
  });
}
