import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** Short files that take long. Vitest starts with the largest, which would leave these to run alone at the end. */
const slow = /(hosts\/(templates|packages|typing)|templates\/(promises|engines)|conformance\/projects)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    return sorted.sort((one, other) => slow.test(other.moduleId) - slow.test(one.moduleId));
  }
}

const project = (name, options) => ({
  test: {
    name,
    include: [`test/${name}/*.test.ts`],
    // The files of a worker share their imports, and those in hosts/ an editor.
    isolate: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
    ...options,
  },
});

/** Extra certificates slow each start of Node, and only downloads need them. */
const offline = { env: { NODE_EXTRA_CA_CERTS: '' } };
const installing = { globalSetup: 'test/support/install.ts' };

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    // An editor keeps two cores busy, but waits half of the time.
    maxWorkers: Math.max(2, availableParallelism() >> 1),
    sequence: { sequencer: SlowFirst },
    projects: [
      project('unit', { include: ['test/**/*.test.ts'], exclude: ['test/{conformance,hosts,sites}/**'], ...offline }),
      project('conformance', offline),
      project('sites', { ...installing, ...offline }),
      project('hosts', installing),
    ],
  },
});
