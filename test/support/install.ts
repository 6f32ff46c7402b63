import { condaPackages, findOrInstall } from '../editor/programs';
import { installSites } from '../sites/install';

/** Fetches what a project's tests need before they start, since two of them must not install the same thing at once. */
export function setup({ name }) {
  const programs = name === 'sites' ? ['caddy', 'hugo', 'nginx'] : Object.keys(condaPackages);
  if (name === 'sites') installSites();
  for (const program of programs) findOrInstall(program);
}
