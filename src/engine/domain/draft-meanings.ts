import type { DraftReport } from "./draft.ts";

/** Each verdict on a draft in a sentence, for the command and the console. */
export const DRAFT_MEANINGS: Record<DraftReport["verdict"], string> = {
  confirmed: "Cairn reached the same answer without seeing yours, or proved it.",
  contradicted: "A check refuted your answer, or two of Cairn's solutions agree on another.",
  unsettled: "No solution agrees with your answer, and no two agree on another.",
};
