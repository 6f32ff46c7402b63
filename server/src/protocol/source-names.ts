import { generatorKindOf } from '../sources/generators/names';
import { isRobotsName } from '../syntax/file-names';

export { generatorGlobs } from '../sources/generators/names';

/** Which files are sources of a robots.txt. The editor must agree with the server on it before the server starts. */

/** `text` is a plain file or a template. `path` has slashes. */
export function sourceKindOf(path: string): 'text' | 'code' | undefined {
  if (generatorKindOf(path)) return 'code';
  return isRobotsName(path.slice(path.lastIndexOf('/') + 1)) ? 'text' : undefined;
}
