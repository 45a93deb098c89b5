import { InvalidArgumentError } from "commander";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { jsonOf } from "../../cli/deploy/wrangler.ts";
import { parseArm, parseShare } from "../../cli/evaluations/parse.ts";
import { parseSource } from "../../cli/local-model/source.ts";
import { parseAmount, parseCount, parsePort, parseSeed } from "../../cli/options.ts";
import { parseSeconds } from "../../cli/rollouts/options.ts";
import { UserError } from "../../cli/user-error.ts";
import { cases, mutatedText, unless } from "./mutations.ts";

test.each([
  [parsePort, 0, 65_535],
  [parseCount, 1, Number.MAX_SAFE_INTEGER],
  [parseSeed, 0, Number.MAX_SAFE_INTEGER],
  [parseAmount, Number.MIN_VALUE, Number.MAX_VALUE],
  [parseShare, 0, 1],
])("%o gives a number in its range that reads back, or refuses", async (parse, least, most) => {
  const holds = fc.property(mutatedText("8787", "0.25", "80%", "1e3", "-1"), (text) => {
    const value = unless(InvalidArgumentError, () => parse(text));
    if (value === undefined) return;
    expect(value).toBeGreaterThanOrEqual(least);
    expect(value).toBeLessThanOrEqual(most);
    expect(parse(String(value))).toBe(value);
  });
  await fc.assert(holds, cases(200));
});

test("an arm on the command line reads back as it was written, or is refused", async () => {
  const holds = fc.property(mutatedText("math@2:cot-sc", "general"), (text) => {
    const [arm] = unless(InvalidArgumentError, () => parseArm(text)) ?? [];
    if (!arm) return;
    expect(`${arm.program}${arm.version ? `@${arm.version}` : ""}${arm.strategy ? `:${arm.strategy}` : ""}`).toBe(text);
  });
  await fc.assert(holds, cases(200));
});

test("a duration is its number times its unit, or is refused", async () => {
  const holds = fc.property(mutatedText("90s", "15m", "2h", "7d", "600", "1.5h"), (text) => {
    const seconds = unless(InvalidArgumentError, () => parseSeconds(text));
    const unit = { m: 60, h: 3_600, d: 86_400 }[text.slice(-1)] ?? 1;
    if (seconds === undefined) return;
    expect([Number.isSafeInteger(seconds), seconds]).toEqual([true, Number.parseFloat(text) * unit]);
  });
  await fc.assert(holds, cases(200));
});

test("LOCAL_MODEL gives a repository whose folder stays in the cache, or is refused", async () => {
  // A variable cannot hold a NUL, and the system itself refuses a longer name.
  const values = mutatedText("Owner/Model-GGUF:Q8_0", "https://huggingface.co/Owner/Model-1.7B/").filter(
    (text) => !text.includes("\0") && Buffer.byteLength(text) < 256,
  );
  const holds = fc.property(values, (text) => {
    const source = unless(UserError, () => parseSource(text));
    if (source?.kind !== "hub") return;
    expect(source.key).toMatch(/^[a-z0-9][a-z0-9._-]*$/);
    expect(source.repository).toMatch(/^\w[^/?#]*\/\w[^/?#]*$/);
  });
  await fc.assert(holds, cases(200));
});

test("wrangler's JSON is found among its notices, and any other output is read or refused", async () => {
  const schema = z.array(z.object({ name: z.string() }));
  const json = JSON.stringify([{ name: "ADMIN_TOKEN" }], null, 2);
  const read = (stdout: string) => jsonOf(["secret", "list"], { status: 0, stdout, stderr: "" }, schema);
  const notice = mutatedText("▲ [WARNING] Update {now}").map((text) => `> ${text.replace(/\s/g, " ")}`);
  const holds = fc.property(notice, notice, mutatedText(json, "[]"), (before, after, other) => {
    expect(read(`${before}\n${json}\n${after}`)).toEqual([{ name: "ADMIN_TOKEN" }]);
    for (const { name } of unless(UserError, () => read(other)) ?? []) expect(other).toContain(JSON.stringify(name));
  });
  await fc.assert(holds, cases(200));
});
