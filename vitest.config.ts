import { defineConfig } from "vitest/config";

const BROWSER_TESTS = "test/browser/**/*.test.ts";
const MODEL_TESTS = "test/model/**/*.test.ts";
const PACKAGE_TESTS = "test/package/**/*.test.ts";

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "default",
          include: ["{src,cli,client,console,evals,optimizer,scripts,test}/**/*.test.ts"],
          exclude: [BROWSER_TESTS, MODEL_TESTS, PACKAGE_TESTS],
          globalSetup: ["test/support/bundle-once.ts"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: "browser",
          include: [BROWSER_TESTS],
          globalSetup: ["test/support/bundle-once.ts", "test/browser/build-once.ts"],
          testTimeout: 120_000,
          hookTimeout: 60_000,
        },
      },
      { test: { name: "model", include: [MODEL_TESTS], testTimeout: 900_000, hookTimeout: 900_000 } },
      { test: { name: "package", include: [PACKAGE_TESTS], testTimeout: 120_000, hookTimeout: 600_000 } },
    ],
  },
});
