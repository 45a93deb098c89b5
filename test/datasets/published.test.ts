import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { TaskName } from "../../src/engine/tasks/index.ts";
import { hasSharedData, readSharedLines, readSharedText } from "../support/shared-data.ts";
import { isRight, read } from "./files.ts";

type Source = Record<string, string>;

describe.skipIf(!hasSharedData)("published files, with nothing but their task", () => {
  const TASK_OF: Record<string, TaskName> = {
    "24.csv": "game24",
    "bbh-logical_deduction_three_objects.json": "general",
    "dates-first180.jsonl": "general",
    "folio-validation-first100.jsonl": "logic",
    "folio-wiki-curated.jsonl": "logic",
    "folio-wiki.jsonl": "logic",
    "gsm8k-test-first300.jsonl": "math",
    "logical-deduction-first120.jsonl": "general",
    "math500-test.jsonl": "math",
    "tatqa-arithmetic-first120.jsonl": "general",
  };

  test("are all tried", () => {
    expect(readdirSync(join(process.env.CAIRN_DATA ?? "", "native")).sort()).toEqual(Object.keys(TASK_OF));
  });

  test.each(Object.entries(TASK_OF).slice(1))("%s has a gradable answer for each item", (name, task) => {
    const { items, warnings } = read(readSharedText(`native/${name}`), task);
    expect(items.filter((item) => !isRight(task, item, String(item.expected)) || isRight(task, item, "Z"))).toEqual([]);
    expect(warnings.filter((warning) => !/went to metadata|taken to be a point/.test(warning))).toEqual([]);
  });

  test("date understanding", () => {
    const rows = readSharedLines<Source>("native/dates-first180.jsonl");
    expect(read(readSharedText("native/dates-first180.jsonl")).items).toMatchObject(
      rows.map(({ question, answer }) => ({ problem: question, expected: answer?.replace("#### ", "") })),
    );
  });

  test.each(["general", "math"] as const)("TAT-QA as %s, with its text and its table", (task) => {
    const path = "native/tatqa-arithmetic-first120.jsonl";
    const { items, reading } = read(readSharedText(path), task);
    const rows = readSharedLines<Source>(path);
    expect(items.map(({ problem, expected }) => [problem, Number(expected)])).toEqual(
      rows.map((row) => [
        [row.text, row.table, row.question]
          .map((part) => part?.trimEnd())
          .filter(Boolean)
          .join("\n\n"),
        row.answer,
      ]),
    );
    expect(reading?.left_out).toEqual(["question_id", "answer_type", "scale", "derivation"]);
  });

  test("LogicalDeduction, where only the right option's letter and text are right", () => {
    const path = "native/logical-deduction-first120.jsonl";
    const rows = readSharedLines<{ context: string; question: string; options: string[]; answer: string }>(path);
    const { items } = read(readSharedText(path));
    expect(items).toMatchObject(
      rows.map(({ context, question }) => ({ problem: { text: `${context}\n\n${question}` } })),
    );
    for (const [index, item] of items.entries()) {
      const { options = [], answer = "" } = rows[index] ?? {};
      for (const option of options) {
        const forms = [option, option.slice(0, 1), option.slice(3)];
        expect(forms.map((form) => isRight("general", item, form))).toEqual(forms.map(() => option.startsWith(answer)));
      }
    }
    expect(new Set(items.map(({ split }, index) => rows[index]?.context + split)).size).toBe(
      new Set(rows.map(({ context }) => context)).size,
    );
  });

  test("24.csv", () => {
    const { items, warnings } = read(readSharedText("native/24.csv"), "game24");
    expect([items.length, warnings]).toEqual([1_362, [expect.stringContaining('"Rank", "AMT (s)", "Solved rate"')]]);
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
    expect(warnings.filter((warning) => !warning.includes("went to metadata"))).toEqual([]);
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
