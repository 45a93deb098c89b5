import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildSandbox, SANDBOX_FOLDER } from "./build-sandbox.ts";

test("the committed module and its licence are what the pinned package gives", () => {
  for (const [name, bytes] of Object.entries(buildSandbox())) {
    const committed = readFileSync(join(SANDBOX_FOLDER, name));
    expect(committed.equals(bytes), `${name} is stale: run npm run generate:sandbox`).toBe(true);
  }
});
