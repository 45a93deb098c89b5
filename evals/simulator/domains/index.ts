import { orders, refund, rota } from "./business.ts";
import { code } from "./code.ts";
import { counting } from "./counting.ts";
import type { Domain, Player, Turn } from "./domain.ts";
import { factors } from "./factors.ts";
import { game24 } from "./game24.ts";
import { logic } from "./logic.ts";
import { lookUp } from "./look-up.ts";
import { math } from "./math.ts";
import { wordProblem } from "./word-problem.ts";

const DOMAINS: Domain[] = [code, game24, logic, math, wordProblem, factors, counting, lookUp, refund, orders, rota];

const UNKNOWN = "The simulator does not know this problem.";

const stranger: Player = {
  propose: () => [`c1: ${UNKNOWN} | uses: none | why: it plays generated problems only`],
  judge: () => ({ valid: false, reason: UNKNOWN }),
  report: () => ({ status: "missing", explanation: UNKNOWN, missing: "A real model." }),
  solve: () => ({ reasoning: "It plays generated problems only.", answer: UNKNOWN }),
};

export function playerFor(turn: Turn): Player {
  for (const domain of DOMAINS) {
    const player = domain(turn);
    if (player) return player;
  }
  return stranger;
}
