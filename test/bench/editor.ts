import { join } from 'node:path';
import { build } from 'esbuild';
import { runInEditor } from '../editor/in-editor';
import { scratch } from '../support/folders';
import { inputs } from './inputs';

export async function editor() {
  const copies = Object.entries(inputs).flatMap(([name, text]) => [
    [`${name}/robots.txt`, text],
    [`${name}/floor.txt`, text],
  ]);
  const folder = scratch({ ...Object.fromEntries(copies), 'names.json': JSON.stringify(Object.keys(inputs)) });
  await build({
    entryPoints: [join(__dirname, 'idle-server.ts')],
    outfile: join(folder, 'idle-server.js'),
    bundle: true,
    platform: 'node',
  });
  await runInEditor(join(__dirname, 'editor-typing.ts'), folder);
}
