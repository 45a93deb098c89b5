import { CairnError } from "../../../client/index.ts";
import REFUND from "../../../examples/refund/program.json" with { type: "json" };
import SHIFT_PLAN from "../../../examples/shift-plan/program.json" with { type: "json" };
import { api } from "../../lib/key.ts";

/** The programs that examples need and a new tenant lacks, because a request cannot carry such settings. */
const PROGRAMS = [
  { ...REFUND, holds: "the refund policy and the answer's schema" },
  { ...SHIFT_PLAN, holds: "the rota's schema and its own check" },
];

export type ExampleProgram = (typeof PROGRAMS)[number];

export function exampleProgram(name: string): ExampleProgram | undefined {
  return PROGRAMS.find((program) => program.name === name);
}

/** A program that already has the name is the tenant's own, and stays as it is. */
export async function addProgram({ name, config }: ExampleProgram): Promise<void> {
  const { programs } = api();
  try {
    await programs.create({ name, task: "general" });
  } catch (error) {
    if (error instanceof CairnError && error.status === 409) return;
    throw error;
  }
  const { version } = await programs.createVersion(name, { config, note: "An example from the Playground" });
  await programs.setLive(name, { version });
}
