import { accessSync, constants, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

/**
 * Loads our bundles with the code that V8 compiled for them in an earlier run, which is most of a short run's time.
 * The cache lies beside the bundles, so only who can change them can change it, and it goes when they do.
 */

/** By then a server has given its first answers, so the code for them is compiled. */
const warmAfterMs = 3_000;

const runtime = [process.version, process.versions.v8, process.arch].join('-');

type Require = (name: string) => unknown;
type ModuleBody = (module: object, exports: unknown, require: Require, ...place: string[]) => void;

/**
 * V8 checks only the length of the source, and runs damaged code. So a cache starts with the time at which its bundle last
 * changed, and holds the code twice: comparing the two takes a tenth of the time of loading Node's checksums.
 */
function codeFor(stamp: Buffer, cacheFile: string): Buffer | undefined {
  try {
    const cache = readFileSync(cacheFile);
    const middle = (stamp.length + cache.length) >> 1;
    const code = cache.subarray(stamp.length, middle);
    return stamp.equals(cache.subarray(0, stamp.length)) && code.equals(cache.subarray(middle)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function save(script: Script, stamp: Buffer, cacheFile: string): void {
  const draft = `${cacheFile}.${Math.random()}`;
  try {
    mkdirSync(dirname(cacheFile), { recursive: true });
    accessSync(dirname(cacheFile), constants.W_OK);
    const code = script.createCachedData();
    try {
      writeFileSync(draft, Buffer.concat([stamp, code, code]));
      renameSync(draft, cacheFile);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // Where the package cannot be written to, each run compiles for itself.
  }
}

/** Like `require`, for a bundle and those that it loads. Each job has its own cache, with only the code that it runs. */
export function loadCached(bundle: string, job: string, requireOther: Require): unknown {
  const modules = new Map<string, { exports: unknown }>();
  const unsaved: Parameters<typeof save>[] = [];
  const saveAll = (): void => unsaved.splice(0).forEach((each) => save(...each));
  // A run that could not do its job has compiled little of it.
  process.once('exit', (code) => code < 2 && saveAll());

  function load(path: string): unknown {
    const known = modules.get(path);
    if (known) return known.exports;
    const stamp = Buffer.from(Float64Array.of(statSync(path).ctimeMs).buffer);
    // The build writes only ASCII, which this decodes fastest.
    const source = readFileSync(path, 'latin1');
    const cacheFile = join(dirname(bundle), 'cache', `${basename(path)}-${job}-${runtime}`);
    const cachedData = codeFor(stamp, cacheFile);
    const script = new Script(`(function(module,exports,require,__filename,__dirname){${source}\n})`, {
      filename: path,
      cachedData,
    });
    if (!cachedData?.length || script.cachedDataRejected) {
      unsaved.push([script, stamp, cacheFile]);
      setTimeout(saveAll, warmAfterMs).unref();
    }
    const module = { exports: {} };
    const require = (name: string): unknown =>
      name.startsWith('.') ? load(join(dirname(path), name)) : requireOther(name);
    (script.runInThisContext() as ModuleBody)(module, module.exports, require, path, dirname(path));
    modules.set(path, module);
    return module.exports;
  }
  return load(bundle);
}
