import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createSandbox, SANDBOX_LIMITS } from "./index.ts";

const module = new WebAssembly.Module(readFileSync(new URL("quickjs.wasm", import.meta.url)));

test("a later program starts as the first did, whatever ran between them", () => {
  const sandbox = createSandbox(module);
  const probe = () => {
    const meter = { steps: 0, limit: SANDBOX_LIMITS.steps };
    const source = "const answer = [typeof left, [].left, Math.random(), gcd(12, 18)];";
    return { ...sandbox.metered(meter).run(source, { variable: "answer" }), steps: meter.steps };
  };
  const first = probe();
  expect(first.status).toBe("ok");
  for (const source of [
    "globalThis.left = 1; Array.prototype.left = 2; Math.random()",
    "new Promise(() => {})",
    "const f = () => f(); f()",
    "const all = []; for (;;) all.push('x'.repeat(1e6) + all.length)",
  ]) {
    sandbox.run(source);
    expect(probe()).toEqual(first);
  }
  expect(sandbox.run("Date.now()")).toMatchObject({ status: "stopped", limit: "clock" });
});
