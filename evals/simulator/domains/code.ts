import { STAGES, type Stage } from "../../generators/code.ts";
import { candidatesWanted } from "../prompt.ts";
import { codeBlock } from "../write.ts";
import type { Domain, Turn } from "./domain.ts";

type Planned = Stage & { amount: number };

const SAMPLE = [3, 8, 12];
const BY_CHECKER = "The tests decide.";

/** A step is a function that adds one stage to the function before it. A wrong one leaves a stray number in the list. */
export const code: Domain = (turn) => {
  const stages = readStages(turn.inputs.problem ?? "");
  if (!stages) return null;
  const whole = (): string => define("transform", `numbers${stages.map((stage) => codeOf(turn, stage)).join("")}`);
  return {
    propose: () => propose(turn, stages),
    judge: () => ({ valid: false, reason: BY_CHECKER }),
    report: () => ({ status: "missing", explanation: BY_CHECKER, missing: "Code that passes them." }),
    solve: () => ({ reasoning: "Chain the stages in their order.", answer: codeBlock(whole()) }),
    program: () => `${whole()}\nconst answer = String(transform);`,
  };
};

function readStages(text: string): Planned[] | null {
  const parts = /^Write transform\(numbers\), .* In this order: (.+)\.$/m.exec(text)?.[1]?.split("; ") ?? [];
  const stages = parts.flatMap((words) => {
    const stage = STAGES.find((each) => each.words === words.replace(/\d+/, "#"));
    return stage ? [{ ...stage, amount: Number(/\d+/.exec(words)) }] : [];
  });
  return stages.length > 0 && stages.length === parts.length ? stages : null;
}

function propose(turn: Turn, stages: Planned[]): string[] {
  const accepted = [...(turn.inputs.accepted_steps ?? "").matchAll(/^(s\d+): Defines .*?stage(\d+), and/gm)];
  const [, latest = "none", done = 0] = accepted.at(-1) ?? [];
  const from = Number(done);
  return stages.slice(from, from + candidatesWanted(turn.inputs)).map((stage, index) => {
    const number = from + index + 1;
    const name = number === stages.length ? "transform" : `stage${number}`;
    const source = define(name, `${number === 1 ? "numbers" : `stage${number - 1}(numbers)`}${codeOf(turn, stage)}`);
    const wanted = stages.slice(0, number).reduce((numbers, { apply, amount }) => apply(numbers, amount), SAMPLE);
    const assertion = `assert.deepEqual(${name}([${SAMPLE}]), [${wanted}]);`;
    return `c${index + 1}: ${name} | uses: ${index === 0 ? latest : `c${index}`}\n${codeBlock(`${source}\n${assertion}`)}`;
  });
}

function codeOf(turn: Turn, { code, amount }: Planned): string {
  return code.replace("#", String(amount)) + (turn.errs() ? `.concat(${turn.random.int(21, 999)})` : "");
}

function define(name: string, result: string): string {
  return `function ${name}(numbers) {\n  return ${result};\n}`;
}
