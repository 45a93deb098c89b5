import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isJsonObject } from "../../src/lib/json.ts";
import { RELEASES } from "./release.ts";

/** Words for people, which may change. Under `properties` these are fields like any other. */
const PROSE = ["description", "summary", "example", "examples", "info", "servers"];

/** What only a caller sends. Such a field may come to take more types. */
const SENT = /request|OpenAiMessage/i;

/** The places where `now` lacks or alters something of `released`, or asks more of a request. */
function breaks(released: unknown, now: unknown, path = ""): string[] {
  if (Array.isArray(released) && Array.isArray(now)) {
    const gone = released.filter((item) => now.every((other) => breaks(item, other, path).length > 0));
    const isDemand = (item: unknown): boolean =>
      /\/parameters$/.test(path) ? isJsonObject(item) && item.required === true : /request.*\/required$/i.test(path);
    const demanded = now.filter((item) => isDemand(item) && released.every((old) => breaks(old, item).length > 0));
    return [...gone, ...demanded].map((item) => `${path}: ${JSON.stringify(item).slice(0, 80)}`);
  }
  if (SENT.test(path) && path.endsWith("/type") && Array.isArray(now)) return now.includes(released) ? [] : [path];
  if (!isJsonObject(released) || !isJsonObject(now)) return released === now ? [] : [path];
  return Object.entries(released)
    .filter(([key]) => !PROSE.includes(key) || path.endsWith("/properties"))
    .flatMap(([key, value]) => breaks(value, now[key], `${path}/${key}`));
}

// test/api/openapi.test.ts holds this file to what the server describes.
const today = () => JSON.parse(readFileSync(new URL("../../docs/openapi.json", import.meta.url), "utf8"));

test.each(RELEASES)("the API has every route, field and value of $commit", ({ description }) => {
  expect(breaks(description, today())).toEqual([]);
});

test("a route, a field or a value that goes is noticed, and so is a new demand", () => {
  const changed = today();
  const { Run, RunRequest, Step } = changed.components.schemas;
  delete changed.paths["/v1/checks"];
  delete Run.properties.explanation;
  Step.properties.verified_by.enum.shift();
  RunRequest.required.push("user");
  expect(breaks(today(), changed).sort()).toEqual([
    "/components/schemas/Run/properties/explanation",
    '/components/schemas/RunRequest/required: "user"',
    '/components/schemas/Step/properties/verified_by/enum: "checker"',
    "/paths//v1/checks",
  ]);
});
