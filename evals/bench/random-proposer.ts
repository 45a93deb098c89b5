import { z } from "zod";
import type { Model } from "../../src/engine/domain/model.ts";
import { Random } from "../../src/lib/random.ts";

const offeredMoves = z.object({
  properties: z.object({
    proposed_steps: z.object({ items: z.object({ enum: z.array(z.string()) }), maxItems: z.int() }),
  }),
});

/** The baseline for Game of 24: it picks among the legal, untried moves that a model is offered, and can do nothing else. */
export function randomProposer(seed: number): Model {
  const random = new Random(seed);
  return {
    name: "random",
    id: "random",
    context: 100_000,
    prices: null,
    weakVerifier: true,
    thinkingTokens: 0,
    attempt: async ({ replySchema }) => {
      const offer = offeredMoves.safeParse(replySchema).data?.properties.proposed_steps;
      const moves = offer && random.shuffled(offer.items.enum).slice(0, offer.maxItems);
      const text = moves ? JSON.stringify({ proposed_steps: moves }) : "Answer: none";
      return {
        reply: { text, reasoning: null, truncated: false },
        tokens: { input_tokens: 0, output_tokens: 0, cached_tokens: 0 },
      };
    },
  };
}
