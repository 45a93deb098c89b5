import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findBadHost, refusalOf } from "./hosts.ts";

// These call only the pure check. Nothing is sent to any of the addresses.
const HOSTS =
  " App.Example.com, fixed.example.com:8443,usual.example.com:443 ,bücher.example,localhost:3000,[::1],127.0.0.1:80";

test.each([
  "https://app.example.com/hooks?a=b",
  "https://APP.example.com:444",
  "https://fixed.example.com:8443/",
  "https://usual.example.com/",
  "https://bücher.example/",
  "http://localhost:3000/",
  "https://localhost:3000/",
  "http://[::1]:9/",
  "http://127.0.0.1/",
])("%s is allowed", (address) => expect(refusalOf(address, HOSTS)).toBeNull());

test.each([
  ["https://fixed.example.com/", "has not added fixed.example.com to"],
  ["https://usual.example.com:8443/", "has not added"],
  ["https://sub.app.example.com/", "has not added"],
  ["https://app.example.com.other.example/", "has not added"],
  ["https://other.example/app.example.com", "has not added"],
  ["https://other.example\\@app.example.com/", "has not added"],
  ["http://localhost:3001/", "has not added"],
  ["https://app.example.com@other.example/", "user and password"],
  ["http://app.example.com/", "Use https"],
  ["http://127.0.0.1.other.example/", "Use https"],
  ["ftp://app.example.com/", "whole address"],
  ["localhost:3000", "whole address"],
  ["", "whole address"],
])("%s is refused", (address, reason) => expect(refusalOf(address, HOSTS)).toContain(reason));

test.each([undefined, "", " , "])("with the setting %j, the refusal names it", (setting) => {
  expect(refusalOf("https://app.example.com/", setting)).toContain("must add the setting WEBHOOK_HOSTS");
});

test.each([
  "https://a.example",
  "a.example/hooks",
  "*",
  "*.a.example",
  "a.example:",
  "a.example:70000",
  "me@a.example",
])("the entry %s is bad, and allows nothing", (entry) => {
  expect([findBadHost(HOSTS), findBadHost(`${HOSTS},${entry}`)]).toEqual([undefined, entry]);
  expect(refusalOf("https://a.example/hooks", entry)).not.toBeNull();
});

test("whatever is allowed has the listed origin", async () => {
  const part = fc.constantFrom(
    "a.example",
    "b.example",
    ":8443",
    ":",
    "@",
    "/",
    "\\",
    "#",
    "?",
    ".",
    "%2e",
    "\t",
    "。",
  );
  const address = fc.tuple(fc.constantFrom("https://", "https://a.example:8443", "http://"), fc.array(part));
  const property = fc.property(address, ([start, parts]) => {
    const text = start + parts.join("");
    if (refusalOf(text, "a.example:8443") === null) expect(new URL(text).origin).toBe("https://a.example:8443");
  });
  await fc.assert(property, { seed: 1, numRuns: 1_000 });
});
