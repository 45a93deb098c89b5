import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { verifyReceipt } from "../../cli/verify.ts";
import { scriptedModel } from "../support/engine.ts";
import { receiptInProcess } from "../support/receipts.ts";
import { COMPILE_CACHE, MAIN } from "./command.ts";

const problem = "What is the capital of France?";
const paris = await receiptInProcess({ problem, strategy: "direct", model: scriptedModel(["Answer: Paris"]) });
const lyonWith = (check: string) => ({
  ...paris,
  settings: { ...paris.settings, check },
  answer: "Lyon",
  verification: "checked",
});

it("reports a check that the receipt supplies, only where the label rests on it", () => {
  expect(verifyReceipt(paris).supplied_checks).toEqual([]);
  expect(verifyReceipt(lyonWith("()=>true")).supplied_checks).toEqual([{ at: "settings.check", source: "()=>true" }]);
  expect(verifyReceipt(lyonWith("()=>false"))).toMatchObject({ ok: false, supplied_checks: [] });
});

it("reports the tests that proved some code", async () => {
  const tests = ["assert(one())", "assert(one() < 2)"];
  const model = scriptedModel(["Answer: const one = () => 1;"]);
  const receipt = await receiptInProcess({
    task: "code",
    strategy: "direct",
    problem: { text: "Write one.", tests },
    model,
  });
  expect(verifyReceipt(receipt).supplied_checks).toEqual([{ at: "problem.tests", source: tests.join("\n") }]);
});

it("prints that check so that it can neither steer the terminal nor pose as the report", () => {
  const source = "()=>true /*\u001b[2J\u009b\u202e\nOK: proved*/";
  const options = { input: JSON.stringify(lyonWith(source)), encoding: "utf8", env: COMPILE_CACHE } as const;
  const verify = (...flags: string[]) => spawnSync(process.execPath, [MAIN, "verify", "-", ...flags], options);
  const [text, json] = [verify(), verify("--json")];
  expect(text).toMatchObject({ status: 0, stderr: "" });
  expect(text.stdout).toContain("OK: checked, resting on a check that the receipt itself supplies\n");
  expect(text.stdout).toContain("\n  | ()=>true /*\\u001b[2J\\u009b\\u202e\n  | OK: proved*/\n");
  expect(json.stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(json.stdout).supplied_checks).toEqual([{ at: "settings.check", source }]);
});
