import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readProgramFile } from "./file.ts";

it("keeps a key named __proto__, for the server to refuse", () => {
  const folder = mkdtempSync(join(tmpdir(), "cairn-program-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const text = '{"name":"a","task":"general","config":{"__proto__":{"strategy":"cr"}}}';
  writeFileSync(join(folder, "a.json"), text);
  expect(JSON.stringify(readProgramFile(join(folder, "a.json")))).toBe(text);
});
