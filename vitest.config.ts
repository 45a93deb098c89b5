import { defineConfig } from "vitest/config";

const MODEL_TESTS = "test/model/**/*.test.ts";
const PACKAGE_TESTS = "test/package/**/*.test.ts";

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "default",
          include: ["{src,cli,client,evals,optimizer,scripts,test}/**/*.test.ts"],
          exclude: [MODEL_TESTS, PACKAGE_TESTS],
          globalSetup: ["test/support/bundle-once.ts"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      { test: { name: "model", include: [MODEL_TESTS], testTimeout: 900_000, hookTimeout: 900_000 } },
      { test: { name: "package", include: [PACKAGE_TESTS], testTimeout: 120_000, hookTimeout: 600_000 } },
    ],
  },
});
