import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const BROWSER_TESTS = "test/browser/**/*.test.ts";
const MODEL_TESTS = "test/model/**/*.test.ts";
const PACKAGE_TESTS = "test/package/**/*.test.ts";

/** The files under test/ start servers and take longest. The short ones come last, so the workers end together. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isShort = ({ moduleId }: TestSpecification): number =>
      Number(!moduleId.startsWith(`${import.meta.dirname}/test/`));
    return (await super.sort(files)).sort((a, b) => isShort(a) - isShort(b));
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        test: {
          name: "default",
          include: ["{src,cli,client,console,evals,optimizer,scripts,test}/**/*.test.ts"],
          exclude: [BROWSER_TESTS, MODEL_TESTS, PACKAGE_TESTS],
          globalSetup: ["test/support/bundle-once.ts"],
          // Loading the engine and Miniflare anew for each file would take longer than most files' tests.
          isolate: false,
          // One more than there are cores, since tests spend much of their time waiting for a server.
          maxWorkers: Math.min(availableParallelism() + 1, 8),
          expect: { requireAssertions: true, poll: { timeout: 30_000 } },
          // Only a test that hangs should reach these, however busy the machine is.
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      {
        test: {
          name: "browser",
          include: [BROWSER_TESTS],
          globalSetup: ["test/support/bundle-once.ts", "test/browser/build-once.ts"],
          expect: { poll: { timeout: 30_000 } },
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      { test: { name: "model", include: [MODEL_TESTS], testTimeout: 900_000, hookTimeout: 900_000 } },
      { test: { name: "package", include: [PACKAGE_TESTS], testTimeout: 120_000, hookTimeout: 600_000 } },
    ],
  },
});
