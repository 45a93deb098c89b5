import { z } from "zod";
import { oneLine } from "../../../lib/text.ts";
import { type LogicClaim, readClaim } from "../../checkers/logic/index.ts";
import { textOrObject } from "../../domain/text-or-object.ts";
import { isPlainlyFormula, linesOf, readLayout } from "./layout.ts";

export interface LogicProblem {
  /** As the roles see it. */
  text: string;
  /** Only where the caller gave the whole problem as formulas. */
  formulas: LogicClaim | null;
  warnings: string[];
}

const lines = z
  .union([z.string().transform(linesOf), z.array(z.string())], "Expected a list of texts, or one text of lines.")
  .transform((list) => list.map(oneLine).filter((line) => line !== ""))
  .default([]);
const line = z
  .union([z.string(), z.tuple([z.string()]).transform(([only]) => only)], "Expected one text.")
  .transform(oneLine)
  .default("");
const fields = z.strictObject({ premises: lines, conclusion: line, premises_fol: lines, conclusion_fol: line });
type Fields = z.output<typeof fields>;

const problemObject = fields.transform((given, context) => {
  const read = readFields(given);
  if (typeof read !== "string") return read;
  context.addIssue({ code: "custom", message: read });
  return z.NEVER;
});

export const logicProblem = textOrObject<LogicProblem>((text) => {
  const { premises = [], conclusions = [] } = readLayout(text) ?? {};
  const [claim, ...more] = conclusions;
  return { text, formulas: claim && more.length === 0 ? plainFormulas({ premises, claim }) : null, warnings: [] };
}, problemObject);

/** A text is the reason for refusing the problem. */
function readFields(given: Fields): LogicProblem | string {
  const { premises, conclusion, premises_fol, conclusion_fol } = given;
  if (!conclusion && !conclusion_fol) return "Give conclusion or conclusion_fol.";
  const text = show(given);
  if (premises_fol.length === 0 && !conclusion_fol) {
    return { text, formulas: plainFormulas({ premises, claim: conclusion }), warnings: [] };
  }

  const formulas = { premises: premises_fol, claim: conclusion_fol || "⊤" };
  const read = readClaim(formulas, "The conclusion");
  if ("fault" in read) {
    if (!conclusion || (premises.length === 0 && premises_fol.length > 0)) return read.fault;
    const words = show({ ...given, premises_fol: [], conclusion_fol: "" });
    return { text: words, formulas: null, warnings: [`The formulas were set aside for the words. ${read.fault}`] };
  }
  const isWhole = conclusion_fol !== "" && (premises_fol.length > 0 || premises.length === 0);
  return isWhole ? { text, formulas, warnings: warningsOnWords(given) } : { text, formulas: null, warnings: [] };
}

function warningsOnWords({ premises, conclusion, premises_fol }: Fields): string[] {
  if (premises.length === 0 && !conclusion) return [];
  const warning = "The formulas are taken as the problem. Nothing checked that they say what the words say.";
  if (premises.length === 0 || premises.length === premises_fol.length) return [warning];
  return [`${warning} There are ${premises.length} premises in words and ${premises_fol.length} in formulas.`];
}

function plainFormulas(formulas: LogicClaim): LogicClaim | null {
  const isRead = !("fault" in readClaim(formulas));
  return isRead && [...formulas.premises, formulas.claim].every(isPlainlyFormula) ? formulas : null;
}

function show({ premises, conclusion, premises_fol, conclusion_fol }: Fields): string {
  return [
    premises.length > 0 && `Premises:\n${premises.join("\n")}`,
    premises_fol.length > 0 && `Premises as formulas:\n${premises_fol.join("\n")}`,
    conclusion && `Conclusion: ${conclusion}`,
    conclusion_fol && `Conclusion as a formula: ${conclusion_fol}`,
  ]
    .filter(Boolean)
    .join("\n");
}
