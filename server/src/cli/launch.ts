import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/**
 * Starts main.ts from the bytecode that the build saved, because compiling takes longer than checking a small file.
 * Another version of Node rejects the bytecode and compiles the source instead.
 */
const filename = join(__dirname, 'commands.js');
const cache = `${filename}.cache`;
const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
const main = script.runInThisContext() as (load: NodeJS.Require, filename: string) => void;

main(require, filename);
