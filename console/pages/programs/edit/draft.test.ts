import { describe, expect, test } from "vitest";
import { z } from "zod";
import { configSchema } from "../../../../src/engine/config.ts";
import { newProgramConfig } from "../../../../src/engine/new-program.ts";
import { ROLES } from "../../../../src/engine/strategies/registry.ts";
import { TASK_NAMES } from "../../../../src/engine/tasks/index.ts";
import { mergePatch } from "../../../../src/lib/merge-patch.ts";
import { draftOf, patchFor, readDraft, readText, textOf, valueAt, withReplaced, withText } from "./draft.ts";
import { blankDemo, CHECK, GRADER, GROUPS, type RoleName, roleSettings, type Setting } from "./settings.ts";

const ROLE_NAMES = Object.keys(ROLES) as RoleName[];
const SETTINGS = [CHECK, ...GRADER, ...Object.values(GROUPS).flat(), ...ROLE_NAMES.flatMap(roleSettings)];
const setting = (path: string): Setting => SETTINGS.find((each) => each.path === path) ?? expect.unreachable(path);

type Schema = z.core.JSONSchema.JSONSchema;

/** Each setting's schema by its path. An object is followed unless one field holds it whole. */
function leaves(schema: Schema, path = ""): [string, Schema][] {
  if (!schema.properties || SETTINGS.some((each) => each.path === path)) return [[path, schema]];
  return Object.entries(schema.properties).flatMap(([key, inner]) =>
    leaves(inner as Schema, path ? `${path}.${key}` : key),
  );
}

describe.each(TASK_NAMES)("for %s", (task) => {
  test("every setting has a field, which offers all its values", () => {
    for (const [path, schema] of leaves(z.toJSONSchema(configSchema(task), { unrepresentable: "any" }))) {
      const { kind } = setting(path);
      if (schema.enum) expect([...kind].filter(Boolean).sort(), path).toEqual(schema.enum.toSorted());
    }
  });

  test("every field reads back what it shows", () => {
    const config = newProgramConfig(task);
    for (const each of SETTINGS) {
      expect(readText(each, textOf(draftOf(config), each)), each.path).toEqual(valueAt(config, each.path) ?? null);
    }
  });
});

test.each(ROLE_NAMES)("a new demo of %s is whole once its fields are filled in", (role) => {
  const filled = JSON.parse(JSON.stringify(blankDemo(role)).replaceAll('""', '"text"'));
  expect(ROLES[role].faultIn(filled)).toBeNull();
});

test("the patch makes the version that was typed, and an empty field goes back to its default", () => {
  const schema = configSchema("general");
  const stored = schema.parse({ cr: { branches: 3 }, task: { answer_schema: { type: "string", maxLength: 5 } } });
  const typed = { "cr.branches": "", "task.answer_schema": '{"type": "number"}', "task.grader.model": " big " };
  const draft = Object.entries(typed).reduce(
    (last, [path, text]) => withText(last, setting(path), text),
    draftOf(stored),
  );
  expect(schema.parse(mergePatch(stored, patchFor(stored, readDraft(draft).config)))).toEqual(
    schema.parse({ task: { answer_schema: { type: "number" }, grader: { model: "big" } } }),
  );
  expect(patchFor(stored, readDraft(withReplaced(draft, "task.grader", null)).config).task).not.toHaveProperty(
    "grader",
  );
});

test("unfinished JSON is kept as it was typed, and its field is named", () => {
  const draft = withText(draftOf(newProgramConfig("math")), setting("roles.cot.demos"), "[{");
  expect(textOf(draft, setting("roles.cot.demos"))).toBe("[{");
  expect(readDraft(draft).fault).toMatchObject({ param: "config.roles.cot.demos" });
});
