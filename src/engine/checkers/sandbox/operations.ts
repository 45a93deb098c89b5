import { parseScript } from "../../../lib/javascript.ts";
import { tryParseJson } from "../../../lib/json.ts";
import { clip } from "../../../lib/text.ts";
import type { ProgramResult, RunOptions } from "../../domain/sandbox.ts";
import { Failed, type Guest, stopped } from "./guest.ts";
import { instrument, WATCH_NAME } from "./instrument.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import { helpersFor, withHelpersUnhidden } from "./load-helpers.ts";
import { EVAL, type Handle } from "./machine.ts";
import { outline } from "./outline.ts";

const { sourceCharacters, outputCharacters } = SANDBOX_LIMITS;
/** Globals that `freezeBuiltIns` cannot protect. The tests get copies, taken before the answer runs. */
const UNFREEZABLE = "undefined, NaN, Infinity";

function evaluate(guest: Guest, source: string, file: string, flags: number): Handle {
  return guest.expect(guest.machine.evaluate(source, file, flags), "syntax_error");
}

export function compile(guest: Guest, source: string, file = "program"): void {
  if (source.length > sourceCharacters) {
    throw new Failed(stopped("memory", `The source is longer than ${sourceCharacters} characters.`));
  }
  evaluate(guest, source, file, EVAL.async | EVAL.compileOnly);
}

function runScript(guest: Guest, source: string): void {
  compile(guest, source);
  guest.expect(guest.ask("watchScript", evaluate(guest, source, "program", EVAL.async)));
  guest.settle();
}

function runWithHelpers(guest: Guest, source: string, { documents = [] }: RunOptions = {}): void {
  guest.expect(guest.ask("prepareProgram"));
  for (const script of helpersFor(source, documents)) evaluate(guest, script, "helpers", 0);
  runScript(guest, withHelpersUnhidden(source));
}

function findResult(guest: Guest, source: string, options: RunOptions): ProgramResult | undefined {
  const { variable: named = "", asAnswer } = options;
  const show = asAnswer ? "showAnswer" : "show";
  const result = (text: string | undefined, origin: Omit<ProgramResult, "text">): ProgramResult | undefined =>
    text === undefined ? undefined : { text: clip(text, outputCharacters), ...origin };
  const read = (variable: string | undefined, from: ProgramResult["from"]): ProgramResult | undefined => {
    const found = variable && guest.machine.evaluate(variable, "result");
    return found && "value" in found ? result(guest.askText(show, found.value), { from, variable }) : undefined;
  };
  let found = read(named, "named_variable");
  if (found) return found;
  const { variables, endsInValue, endsInVariable } = outline(source);
  if (endsInValue) {
    guest.expect(guest.ask("awaitCompletion"));
    guest.machine.drain();
    found = result(guest.askText(show, guest.expect(guest.ask("completion"))), { from: "completion" });
  }
  if (asAnswer) {
    const printed = result(guest.askText(show, guest.expect(guest.ask("printed"))), { from: "printed" });
    // No other variable stands in for one that was declared and never set.
    if (variables.includes(named)) return printed;
    found ??= (endsInVariable ? read(variables.at(-1), "last_variable") : undefined) ?? printed;
  }
  for (const variable of variables.toReversed()) found ??= read(variable, "last_variable");
  return found;
}

export function run(guest: Guest, source: string, options: RunOptions = {}): { result?: ProgramResult } {
  runWithHelpers(guest, source, options);
  guest.finish();
  return { result: findResult(guest, source, options) };
}

export function test(guest: Guest, source: string, tests: string): void {
  compile(guest, tests, "tests");
  const statements = parseScript(tests);
  if (typeof statements === "string") throw new Failed({ status: "syntax_error", reason: statements, file: "tests" });
  const instrumented = instrument(tests, statements);
  guest.expect(guest.ask("prepareAnswer"));
  // Their own scope, on the same line: the tests may reuse the answer's names, and keep their line numbers.
  const scoped = `(assert, console, ${WATCH_NAME}) => (async () => {${instrumented.source}\n})()`;
  const suite = evaluate(guest, `((${UNFREEZABLE}) => ${scoped})(${UNFREEZABLE})`, "tests", 0);
  runScript(guest, source);
  guest.expect(guest.ask("startTests", suite));
  guest.finish();
  if (guest.assertions === 0) throw new Failed({ status: "assertion_failed", reason: "The tests made no assertion." });
  const line = instrumented.skippedLine(JSON.parse(guest.machine.text(guest.expect(guest.ask("counts")))));
  if (line === null) return;
  const reason = `no result: the assertion never ran, or an error skipped it (line ${line} of the tests)`;
  throw new Failed({ status: "assertion_failed", reason, file: "tests", line });
}

export function call(guest: Guest, source: string, name: string, args: readonly unknown[]): { value?: unknown } {
  runWithHelpers(guest, source);
  if (guest.machine.text(guest.expect(guest.machine.evaluate(`typeof ${name}`, "call"))) !== "function") {
    throw new Failed({ status: "no_function", reason: `The program defines no function named ${name}.` });
  }
  guest.expect(guest.ask("startCall", evaluate(guest, name, "call", 0), JSON.stringify(args)));
  guest.finish();
  if (guest.returned.length > outputCharacters) {
    throw new Failed(stopped("memory", `${name} returned more than ${outputCharacters} characters of JSON.`));
  }
  return { value: tryParseJson(guest.returned) };
}
