import { sha256Hex } from "../../../lib/json.ts";
import { clip, oneLine } from "../../../lib/text.ts";
import { invalid, valid } from "../../domain/checker.ts";
import type { Document } from "../../domain/document.ts";
import type { Candidate, Step } from "../../domain/graph.ts";
import type { Execution, ProgramResult, Sandbox } from "../../domain/sandbox.ts";
import type { StepCheck } from "../../domain/task.ts";

const MAX_OUTPUT_LENGTH = 600;
const OUTPUT = " | output: ";
const HASH = / ?\[program [0-9a-f]{8}\]/g;
const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?/g;
const STATED_RESULT = new RegExp(
  String.raw`(?<=(?:[=≈:]|\b(?:is|are|was|were|be|equals?|gives?|gets?|prints?|returns?|outputs?)) ?[$€£]?)-?${NUMBER.source}`,
  "gi",
);
const QUESTION = "The program was run, and its output is real. Judge only whether it does what the step's words say.";

export interface Materials {
  problem: string;
  documents: readonly Document[];
  sandbox: Sandbox;
}

/** Runs a step's program. The step becomes its words, a hash that ties them to the program, and the real output. */
export function checkProgram(
  { sandbox, problem, documents }: Materials,
  { claim, formal }: Candidate,
  dependencies: readonly Step[],
): StepCheck {
  const source = formal?.source ?? "";
  const execution = sandbox.run(source, { documents });
  if (execution.status !== "ok") {
    const hint = execution.status === "syntax_error" ? " A program is JavaScript." : "";
    return refuse(execution.reason + hint);
  }
  const output = textOf(execution);
  const fault = faultIn(source, output);
  if (fault) return refuse(fault);

  const given = [problem, source, output, ...dependencies.map((step) => step.claim)].join("\n");
  const words = withoutGuesses(claim.split(OUTPUT, 1)[0]?.replace(HASH, "") ?? "", given);
  const standard = { claim: `${words} [program ${sha256Hex(source).slice(0, 8)}]${OUTPUT}${output}`, formal };
  // A step that already has an output comes from a receipt or an earlier run, and that output must be the real one.
  if (claim.includes(OUTPUT) && claim !== standard.claim) {
    return refuse(`The step does not record this program and its output, which is ${clip(output, 100)}.`);
  }
  return { ...valid(`The program gives ${output}.`), whole: false, standard, question: QUESTION };
}

/** What the program of a stored step gave. */
export function outputOf({ claim, formal }: Step): string | null {
  return formal?.kind === "program" ? claim.split(OUTPUT).slice(1).join(OUTPUT) : null;
}

function refuse(reason: string): StepCheck {
  return { ...invalid(reason), whole: false };
}

function textOf({ output, result }: Execution & { result?: ProgramResult }): string {
  return (output.trim() || (result?.text ?? "")).split("\n").map(oneLine).filter(Boolean).join("; ");
}

function faultIn(source: string, output: string): string | null {
  if (output === "") return "The program prints nothing. Print its result with console.log.";
  if (/(?:^|[:=] )(?:undefined|NaN)$/.test(output))
    return `The program prints ${clip(output, 100)}, which is no result.`;
  if (output.length > MAX_OUTPUT_LENGTH) return `The program prints over ${MAX_OUTPUT_LENGTH} characters. Print less.`;
  const code = source.replace(/"[^"\n]*"|'[^'\n]*'|\/\/.*|console\.log\(/g, "");
  return /[-+*/%<>(&|^[]|==|\.[a-z]/i.test(code) ? null : "The program works nothing out: it prints what it was given.";
}

/** The words were written before the program ran, so a result in them that comes from nowhere is a guess. */
function withoutGuesses(words: string, given: string): string {
  const value = (text: string): number => Math.abs(Number(text.replaceAll(",", "")));
  const known = new Set([...(given.match(NUMBER) ?? []), ...(given.match(/\d+/g) ?? [])].map(value));
  return words.replace(STATED_RESULT, (number) => (known.has(value(number)) ? number : "…"));
}
