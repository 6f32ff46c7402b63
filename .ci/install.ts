import { condaPackages, findOrInstall } from '../test/editor/programs';
import { installSites } from '../test/sites/install';

/** Fetches the frameworks, and each program that is not on PATH. A missing one would only skip some tests. */

installSites();
for (const program of Object.keys(condaPackages))
  if (!findOrInstall(program)) throw new Error(`Cannot install ${program}.`);
