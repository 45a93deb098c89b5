import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildLibraries, LIBRARIES_PATH } from "./build-libraries.ts";

test("the sandbox's committed libraries are what `npm run generate:libraries` builds", () => {
  expect(JSON.parse(readFileSync(LIBRARIES_PATH, "utf8"))).toEqual(buildLibraries());
});
