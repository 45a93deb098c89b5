import { z } from "zod";
import { tryParseJson } from "../lib/json.ts";
import { problemSchema } from "../service/runs/schemas.ts";
import { type KnownCase, soundCases } from "./cases.ts";

export class UnreadableLabels extends Error {}

const MISTAKE_HINT = "Give the index of one of the steps, counted from 0, or null where all are sound.";

const rowSchema = z
  .object(
    {
      problem: problemSchema,
      steps: z.array(z.string(), "Give a list of the steps' texts."),
      first_mistake: z.int(MISTAKE_HINT).min(0, MISTAKE_HINT).nullable(),
    },
    "It is not a JSON object.",
  )
  .refine(({ steps, first_mistake }) => first_mistake === null || first_mistake < steps.length, {
    path: ["first_mistake"],
    error: MISTAKE_HINT,
  });

/** Reads JSON Lines of `{problem, steps, first_mistake}`. Steps after the mistake have no label, and are left out. */
export function readLabelled(text: string): KnownCase[] {
  const cases = text.split(/\r\n?|\n/).flatMap((line, index) => (line.trim() === "" ? [] : casesOf(line, index + 1)));
  if (cases.length === 0) throw new UnreadableLabels("It has no steps.");
  return cases;
}

function casesOf(line: string, number: number): KnownCase[] {
  const parsed = rowSchema.safeParse(tryParseJson(line));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new UnreadableLabels(
      `Line ${number}: ${issue?.path.length ? `${issue.path.join(".")}: ` : ""}${issue?.message}`,
    );
  }
  const { problem, steps, first_mistake } = parsed.data;
  const labelled = first_mistake === null ? steps : steps.slice(0, first_mistake + 1);
  const blank = labelled.findIndex((step) => step.trim() === "");
  if (blank >= 0) throw new UnreadableLabels(`Line ${number}: steps.${blank}: The step is empty.`);
  return soundCases(problem, labelled).map((each, index) => ({ ...each, sound: index !== first_mistake }));
}
