import { defineConfig } from 'vitest/config';

const shared = { isolate: false, testTimeout: 300_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{conformance,hosts,sites}/**'],
          ...shared,
        },
      },
      ...['conformance', 'sites', 'hosts'].map((name) => ({
        test: { name, include: [`test/${name}/*.test.ts`], ...shared },
      })),
    ],
  },
});
