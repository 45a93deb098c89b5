import { hashJson } from "../../../lib/json.ts";
import { invalid, valid } from "../../domain/checker.ts";
import type { Candidate, Step } from "../../domain/graph.ts";
import type { Composition, Instance, StepCheck } from "../../domain/task.ts";
import type { CodeProblem } from "./problem.ts";
import { runTests } from "./run-tests.ts";
import { buildOn, type Definition, definitionsIn, join, namesOf, readSource } from "./source.ts";

const PROGRAM = "program";

/**
 * A step is stored with the definitions that it builds on, so that it runs by itself. One that defines all that the
 * caller's tests use must pass them. Its claim is written here, and ends in a hash of what was checked.
 */
export function checkStep(
  instance: Instance<CodeProblem>,
  candidate: Candidate,
  dependencies: readonly Step[],
): StepCheck {
  const { problem, sandbox } = instance;
  const code = candidate.formal?.kind === PROGRAM ? candidate.formal.source : null;
  if (code === null) return { ...invalid("It has no code. Put a function in a code block below it."), whole: true };
  const own = readSource(code);
  if (typeof own === "string") return { ...invalid(`It does not compile: ${own}.`), whole: true, identity: code };

  const definitions = buildOn(dependencies.map(definitionsOf).reduce(buildOn, []), own.definitions);
  const [answer, checks] = [join(definitions), own.checks.join("\n")];
  const source = `${answer}\n\n${checks}`.trim();
  const refuse = (reason: string): StepCheck => ({ ...invalid(reason), whole: true, identity: source });
  if (namesOf(own.definitions).length === 0) return refuse("It defines no function.");

  const missing = missingFrom(definitions, problem);
  const hasAssertion = /\bassert\b/.test(checks);
  if (missing.length > 0 && !hasAssertion) {
    return refuse(`It does not define ${missing.join(", ")} for the tests, and has no assertion of its own.`);
  }
  const byCaller = missing.length === 0 ? runTests(sandbox, answer, problem.script) : null;
  if (byCaller?.verdict === "invalid") return refuse(`It fails the tests: ${byCaller.reason}`);
  const byItself = hasAssertion ? runTests(sandbox, answer, checks) : null;
  if (byItself?.verdict === "invalid") return refuse(`It fails its own assertions: ${byItself.reason}`);

  const passed = [byItself && `${byItself.reason} of its own`, byCaller && `the tests (${byCaller.reason})`];
  const words = `Defines ${namesOf(definitions).join(", ")}, and passes ${passed.filter(Boolean).join(" and ")}.`;
  const left = missing.length > 0 ? ` The tests still need ${missing.join(", ")}.` : "";
  const hash = hashJson([source, problem.script, candidate.depends_on]).slice(0, 8);
  const standard = { claim: `${words}${left} (#${hash})`, formal: { kind: PROGRAM, source } };
  return { ...valid(words), whole: true, standard, identity: source };
}

export function compose({ problem }: Instance<CodeProblem>, steps: readonly Step[]): Composition | null {
  const last = steps.findLast((step) => missingFrom(definitionsOf(step), problem).length === 0);
  if (!last) return null;
  const explanation = `The code of ${last.id} passes the tests.`;
  return { answer: join(definitionsOf(last)), explanation, stepIds: [last.id] };
}

export function missingFrom(definitions: readonly Definition[], { wanted }: CodeProblem): string[] {
  const names = namesOf(definitions);
  return wanted.filter((name) => !names.includes(name));
}

function definitionsOf(step: Step): Definition[] {
  return definitionsIn(step.formal?.source ?? "");
}
