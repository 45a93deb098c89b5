import { RunError } from "../../domain/errors.ts";
import { defineStrategy } from "../define-strategy.ts";
import { programmer } from "./role.ts";
import { solveByProgram } from "./solve.ts";

/** The model writes a program, and its result is the answer. Running it verifies nothing. */
export const pal = defineStrategy({
  name: "pal",
  roles: { pal: programmer },
  async run(context) {
    const ended = await solveByProgram(context.scope("pal"));
    if (ended instanceof RunError) throw ended;
    return ended;
  },
});
