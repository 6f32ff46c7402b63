import { execFileSync } from 'node:child_process';

/** Runs before any test, and again on each rerun, so that none meets a stale build. Runs side by side set PREBUILT. */
export function setup(project) {
  const build = () => void execFileSync(process.execPath, ['esbuild.config.mjs'], { stdio: 'inherit' });
  if (!process.env.PREBUILT) build();
  project.onTestsRerun(build);
}
