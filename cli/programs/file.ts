import { z } from "zod";
import type { CairnClient, Program } from "../../client/index.ts";
import { canonicalJson, jsonObjectSchema } from "../../src/lib/json.ts";
import { readText } from "../read-text.ts";
import { reasonOf } from "../reason-of.ts";
import { UserError } from "../user-error.ts";

const fileSchema = z.strictObject({ name: z.string(), task: z.string(), config: jsonObjectSchema });
/** One version of a program. It holds no version number, so the same file suits every deployment. */
export type ProgramFile = z.infer<typeof fileSchema>;

export async function fetchProgramFile(
  { programs }: CairnClient,
  program: Program,
  version: number,
): Promise<ProgramFile> {
  const { config } = await programs.getVersion(program.name, version);
  return { name: program.name, task: program.task, config: { ...config } };
}

/** With the configuration's keys sorted, so that a diff shows only what changed. */
export function formatProgramFile({ name, task, config }: ProgramFile): string {
  return `${JSON.stringify({ name, task, config: JSON.parse(canonicalJson(config)) }, null, 2)}\n`;
}

export function readProgramFile(path: string): ProgramFile {
  try {
    return fileSchema.parse(JSON.parse(readText(path)));
  } catch (error) {
    const reason = error instanceof z.ZodError ? `\n${z.prettifyError(error)}` : ` ${reasonOf(error)}`;
    throw new UserError(`Cannot read ${path} as a program's file, {name, task, config}:${reason}`);
  }
}
