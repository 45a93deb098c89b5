import { tryParseJson } from "../../../lib/json.ts";
import { SANDBOX_LIMITS } from "../../checkers/sandbox/index.ts";
import type { Document } from "../../domain/document.ts";
import type { ProgramResult, Sandbox } from "../../domain/sandbox.ts";
import { ANSWER_VARIABLE } from "./role.ts";

export type ProgramAnswer = { answer: string; warning: string | null } | { failure: string };

const NO_VALUE = /^(?:NaN|-?Infinity|null|undefined|\[Promise\]|\s*)$/;
/** A string, which is left as it is, or a number with decimals. */
const JSON_PART = /"(?:[^"\\]|\\.)*"|\d+\.\d+/g;
const NOISE = /\.\d*(?:0{6}|9{6})\d{1,3}$/;
const FULL_PRECISION = 15;

export function runForAnswer(sandbox: Sandbox, source: string, documents?: readonly Document[]): ProgramAnswer {
  const execution = sandbox.run(source, { variable: ANSWER_VARIABLE, asAnswer: true, documents });
  if (execution.status !== "ok") return { failure: execution.reason };
  const { result } = execution;
  if (!result) return { failure: `It left no result in the variable ${ANSWER_VARIABLE}.` };
  if (NO_VALUE.test(result.text)) return { failure: `Its result was ${result.text.trim() || "empty"}.` };
  if (result.text.length >= SANDBOX_LIMITS.outputCharacters) {
    return { failure: `Its result reached the limit of ${SANDBOX_LIMITS.outputCharacters} characters.` };
  }
  return { answer: withoutFloatNoise(result.text.trim()), warning: warningFor(result) };
}

function warningFor({ from, variable }: ProgramResult): string | null {
  if (from === "named_variable") return null;
  const places = {
    completion: "the value of its last expression",
    printed: "what it printed last",
    last_variable: `its last variable, ${variable}`,
  };
  return `The program did not set ${ANSWER_VARIABLE}, so the answer is ${places[from]}.`;
}

/** Turns 0.30000000000000004 into 0.3, alone or inside JSON. Other text is left as it is. */
export function withoutFloatNoise(text: string): string {
  if (tryParseJson(text) === undefined) return text;
  return text.replace(JSON_PART, (part) => {
    const digits = part.replace(".", "").replace(/^0+/, "").length;
    const isNoisy = digits >= FULL_PRECISION && String(Number(part)) === part && NOISE.test(part);
    return isNoisy ? String(Number(Number(part).toPrecision(digits - 4))) : part;
  });
}
