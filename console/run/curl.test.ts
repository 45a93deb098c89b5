import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { curlFor } from "./curl.ts";

test("a shell hands curl the request exactly, whatever the problem holds", () => {
  const request = { problem: "It's '$(echo a)' `echo b` \"$HOME\" \\ !! ; \n\t\u0000 é 😀'" };
  const script = `curl() { printf '%s\\n' "$@"; }\n${curlFor("http://cairn.test", request)}`;
  const words = execFileSync("/bin/sh", ["-c", script], { encoding: "utf8", env: { CAIRN_API_KEY: "k" } }).split("\n");
  expect(words.slice(0, 3)).toEqual(["http://cairn.test/v1/runs", "-H", "Authorization: Bearer k"]);
  expect(JSON.parse(words[6] ?? "")).toEqual(request);
});
