import { expect, test } from "vitest";
import { apiFor } from "../support/api.ts";
import { sharedServer } from "./shared-server.ts";

const anyone = apiFor((await sharedServer()).url);

test("the page needs no key, names no other host, and runs only scripts with that answer's nonce", async () => {
  const { status, body: page, headers } = await anyone.get("/docs");
  expect(status).toBe(200);
  expect(page).not.toContain("//");
  const nonce = /<script nonce="([^"]+)"/.exec(page)?.[1];
  expect(headers.get("Content-Security-Policy")).toContain(`default-src 'none'; script-src 'nonce-${nonce}';`);
  expect((await anyone.get("/docs")).body).not.toContain(nonce);
});
