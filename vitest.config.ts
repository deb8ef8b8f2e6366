import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { NOT_FOR_THIS_SYSTEM, TEST_ENVIRONMENT } from './test-support/environment.ts';

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/src/**/*.test.{ts,tsx}'],
    exclude: NOT_FOR_THIS_SYSTEM,
    tags: [{ name: 'slow', description: 'Drives browsers or a JVM for over half a minute' }],
    // Some tests start Chromium or gpsd, which is slow on a busy CI machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Loading the modules anew for each file would take longer than most of the tests.
    isolate: false,
    // Many tests wait for a program, so even two cores have room for more.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    env: TEST_ENVIRONMENT,
  },
});
