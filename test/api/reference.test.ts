import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { apiFor } from "../support/api.ts";
import { sharedServer } from "./shared-server.ts";

const anyone = apiFor((await sharedServer()).url);
const { body: page, headers } = await anyone.get("/docs");
const { body: description } = await anyone.get("/openapi.json");
const all = (pattern: RegExp, text: string = page): string[] =>
  [...text.matchAll(pattern)].map(([, found = ""]) => found);

test("the page has every route and every field, and each link leads somewhere on it", () => {
  const ids = all(/ id="([^"]+)"/g);
  expect(ids).toEqual(expect.arrayContaining(all(/"operationId":"(\w+)"/g, JSON.stringify(description))));
  expect(ids).toEqual(expect.arrayContaining(all(/href="#([^"]+)"/g)));
  const fields = new Set<string>();
  JSON.stringify(description, (key, value) => {
    if (key === "properties") for (const name of Object.keys(value)) fields.add(name);
    return value;
  });
  expect(fields).toContain("lookahead");
  expect(all(/<dt><b>([^<]+)</g)).toEqual(expect.arrayContaining([...fields]));
  expect(page).not.toMatch(/\[object |undefined|>false</);
});

test("it loads nothing, and its policy admits its one style sheet alone", () => {
  expect(page).not.toMatch(/<script|<link| src=|url\(|@import/);
  expect(all(/href="([^#][^"]*)"/g)).toEqual(["/openapi.json"]);
  const hashes = all(/<style>(.*?)<\/style>/gs).map((style) => createHash("sha256").update(style).digest("base64"));
  expect(headers.get("Content-Security-Policy")).toContain(`default-src 'none'; style-src 'sha256-${hashes}';`);
});
