import { z } from "zod";

export const draftReportSchema = z
  .object({
    answer: z.string().meta({ description: "The answer that was read from the draft." }),
    verdict: z.enum(["confirmed", "contradicted", "unsettled"]).meta({
      description:
        "`confirmed`: it was proved, or a solution agrees with it. `contradicted`: a check refuted it, or two solutions agree on another answer.",
    }),
  })
  .meta({ id: "DraftReport" });
export type DraftReport = z.infer<typeof draftReportSchema>;
