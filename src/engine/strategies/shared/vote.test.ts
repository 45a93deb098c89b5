import { expect, it } from "vitest";
import { outcome } from "../../domain/outcome.ts";
import { TASKS } from "../../tasks/index.ts";
import { vote } from "./vote.ts";

it("structured answers vote together where their graded fields agree", () => {
  const outcomes = [
    { eligible: true, reason: "a" },
    { eligible: false, reason: "b" },
    { eligible: false, reason: "c" },
  ].map((output) => outcome("answered", { answer: JSON.stringify(output) }));
  const settings = TASKS.general.settings.parse({ graded_fields: ["eligible"] });
  expect(vote({ task: TASKS.general, instance: { settings } }, outcomes)).toMatchObject({ winner: 1, most: 2 });
});
