import { z } from "zod";

export const CR_MODES = ["solutions", "steps"] as const;
export type CrMode = (typeof CR_MODES)[number];

export const solutionSchema = z
  .object({
    kind: z.enum(["chain", "program", "translation", "draft"]).meta({
      description:
        "Words, JavaScript that the sandbox ran, formulas that the logic checker decided, or the caller's own.",
    }),
    answer: z.string(),
    agrees: z.boolean().meta({ description: "It gives the run's answer." }),
    refuted: z.string().optional().meta({ description: "Why a check refuted it. It then counts for nothing." }),
    saw_answer: z.literal(true).optional().meta({
      description: "Its prompt held this answer, from another solution. It makes no agreement.",
    }),
  })
  .meta({ id: "Solution" });
/** One whole attempt at a problem, as a run's evidence lists it. */
export type Solution = z.infer<typeof solutionSchema>;
export type SolutionKind = Solution["kind"];
/** The kinds that a role writes. */
export type Method = Exclude<SolutionKind, "draft">;

export const writtenSolutionSchema = solutionSchema.omit({ agrees: true }).extend({
  text: z.string().meta({ description: "The chain's working, the program's source, or the formulas." }),
});
/** A solution with all that the model wrote, as an event and a receipt hold it. */
export type WrittenSolution = z.infer<typeof writtenSolutionSchema>;

/** Whether a solution counts towards an agreement: nothing refuted it, and it had not seen its answer. */
export function canAgree({ refuted, saw_answer }: Omit<Solution, "agrees">): boolean {
  return refuted === undefined && !saw_answer;
}

/** The kind that a solution counts as. A draft is taken to be reasoned in words. */
export function methodOf({ kind }: Pick<Solution, "kind">): Method {
  return kind === "draft" ? "chain" : kind;
}

export const MAX_SOLUTIONS = 40;

/** What a role that answers in one call said. */
export interface SolverReply {
  answer: string;
  reasoning: string | null;
}
