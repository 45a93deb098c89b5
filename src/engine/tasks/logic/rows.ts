import type { Rows } from "../../domain/task.ts";
import { readLayout } from "./layout.ts";
import type { LogicProblem } from "./problem.ts";

const FORMULAS_HEADING = /^Premises as formulas:/m;

export const rows: Rows<LogicProblem> = {
  fields: ["premises", "conclusion", "premises_fol", "conclusion_fol"],
  // The words alone, since one story may come with its formulas and without them.
  family: ({ text, formulas }) => {
    const [words = ""] = text.split(FORMULAS_HEADING);
    const premises = (readLayout(words) ?? readLayout(`${words}\nConclusion:`))?.premises ?? formulas?.premises;
    return premises?.length ? premises.map((premise) => premise.toLowerCase()).sort() : { text };
  },
};
