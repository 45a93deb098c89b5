import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildValidator, VALIDATOR_PATH } from "./build-validator.ts";

test("the committed validator is what `npm run generate:validator` builds", () => {
  expect(JSON.parse(readFileSync(VALIDATOR_PATH, "utf8"))).toEqual(buildValidator());
});
