import { z } from "zod";
import type { EvidenceClass } from "./evidence.ts";

export const reliabilitySchema = z
  .object({
    estimate: z
      .number()
      .meta({ description: "The share of the calibration's runs with this evidence that were right." }),
    interval: z.tuple([z.number(), z.number()]).meta({ description: "Wilson's 95% interval." }),
    items: z.int().meta({ description: "How many such runs the calibration had." }),
  })
  .meta({ id: "Reliability" });
export type Reliability = z.infer<typeof reliabilitySchema>;

/** What a version's calibration says about one run. It is applied only once the run has ended. */
export interface RiskPolicy {
  /** Null where the calibration does not describe this run. */
  reliability: Partial<Record<EvidenceClass, Reliability>> | null;
  /** The classes that pass without review. Null where no `max_risk` applies. */
  certified: EvidenceClass[] | null;
  warnings: string[];
}
