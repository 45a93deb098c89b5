import { describe, expect, test } from "vitest";
import { hasSharedData, readSharedLines, readSharedText } from "../support/shared-data.ts";
import { read } from "./files.ts";

type Source = Record<string, string>;

describe.skipIf(!hasSharedData)("published files, with nothing but their task", () => {
  test("24.csv", () => {
    const { items, warnings } = read(readSharedText("native/24.csv"), "game24");
    expect([items.length, warnings]).toEqual([1_362, []]);
    expect(items[0]).toMatchObject({ problem: "1 1 4 6", metadata: { Rank: "1" } });
    expect(items.every(({ expected }) => expected === null)).toBe(true);
  });

  test("MATH-500", () => {
    const rows = readSharedLines<Source>("native/math500-test.jsonl");
    expect(read(readSharedText("native/math500-test.jsonl"), "math").items).toMatchObject(
      rows.map(({ problem, answer, level, subject }) => ({ problem, expected: answer, metadata: { level, subject } })),
    );
  });

  test("GSM8K", () => {
    const rows = readSharedLines<Source>("native/gsm8k-test-first300.jsonl");
    expect(read(readSharedText("native/gsm8k-test-first300.jsonl"), "math").items).toMatchObject(
      rows.map(({ question, answer }) => ({ problem: question, expected: answer?.split("#### ")[1] })),
    );
  });

  test.each(["wiki", "wiki-curated", "validation-first100"])("FOLIO %s, with each story in one split", (name) => {
    const path = `native/folio-${name}.jsonl`;
    const rows = readSharedLines<Source>(path);
    const { items, warnings } = read(readSharedText(path), "logic");
    expect(items).toMatchObject(
      rows.map(({ premises, conclusion, label }) => ({ problem: { premises, conclusion }, expected: label })),
    );
    const stories = rows.map(({ story_id, premises }) => String(story_id ?? premises));
    expect(new Set(items.map(({ split }, index) => stories[index] + split)).size).toBe(new Set(stories).size);
    expect(warnings).toEqual([]);
  });

  test.each(["general", "logic"] as const)("BIG-Bench Hard as %s", (task) => {
    const text = readSharedText("native/bbh-logical_deduction_three_objects.json");
    const { canary, examples } = JSON.parse(text);
    const { items } = read(text, task);
    expect(items).toMatchObject(
      examples.map(({ input, target }: Source) => ({ problem: input, expected: target, metadata: { canary } })),
    );
    const stories: string[] = examples.map(({ input }: Source) => input?.split("Options:")[0]);
    expect(new Set(items.map(({ split }, index) => stories[index] + split)).size).toBe(new Set(stories).size);
  });
});
