import type { Random } from "../../../src/lib/random.ts";
import type { ChangeSign } from "../../generators/word-problems.ts";
import type { Prompt } from "../prompt.ts";

/** One call, as a domain sees it. */
export interface Turn {
  inputs: Prompt["inputs"];
  random: Random;
  /** Draws whether the next step goes wrong. `operation` is the one that it works out in its head. */
  errs(operation?: ChangeSign): boolean;
}

export type Report =
  | { status: "answered"; explanation: string; answer: string; used_steps: string }
  | { status: "missing" | "insufficient"; explanation: string; missing: string };

/** Plays each role for one problem. */
export interface Player {
  /** Its answers and programs already give the JSON that its problem asks for. */
  writesJson?: boolean;
  translate?(): string;
  propose(): string[];
  /** The true verdict. Wrong ones are made from it, for all domains alike. */
  judge(): { valid: boolean; reason: string };
  report(): Report;
  solve(): { reasoning: string; answer: string };
  /** JavaScript that sets `answer`. Without it, the program states what `solve` finds. */
  program?(): string;
  /**
   * The same problem as it is misread: some amounts are wrong, and all else is worked out rightly. No checker sees
   * such a mistake, and a chain and a program can share it.
   */
  misread?(isChain: boolean): Pick<Player, "solve" | "program">;
}

/** Null for a problem of another domain. */
export type Domain = (turn: Turn) => Player | null;
