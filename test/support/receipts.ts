import { configSchema } from "../../src/engine/config.ts";
import type { Task } from "../../src/engine/domain/task.ts";
import { formatOf, type Receipt, receiptSchema } from "../../src/engine/receipts/receipt.ts";
import { ENGINE_REVISION } from "../../src/engine/run.ts";
import { TASKS } from "../../src/engine/tasks/index.ts";
import { type InProcessOptions, runInProcess } from "./engine.ts";

export async function receiptInProcess(options: InProcessOptions): Promise<Receipt> {
  const { task: name = "general", problem, config = {} } = options;
  const task: Task = TASKS[name];
  const { result, events } = await runInProcess(options);
  return receiptSchema.parse({
    ...result,
    ...formatOf(events),
    run_id: "run_1",
    engine_revision: ENGINE_REVISION,
    task: name,
    settings: configSchema(name).parse(config).task,
    problem,
    interpreted_as: task.interpret?.(task.problem.parse(problem)).formal ?? null,
  });
}

function digitChanges(text: string): string[] {
  return [...text.matchAll(/\d/g)].map(
    ({ 0: digit, index }) => text.slice(0, index) + ((Number(digit) % 9) + 1) + text.slice(index + 1),
  );
}

/** Every receipt that differs in one digit of the answer, a claim, a formal form or a problem that was interpreted. */
export function withEachDigitChanged(receipt: Receipt): { where: string; forged: Receipt }[] {
  const { problem, interpreted_as, answer, steps } = receipt;
  const stepChanges = steps.flatMap((step, index) =>
    [
      ...digitChanges(step.claim).map((claim) => ({ claim })),
      ...digitChanges(step.formal?.source ?? "").map((source) => ({
        formal: { kind: step.formal?.kind ?? "", source },
      })),
    ].map((change) => ({ where: JSON.stringify(change), steps: steps.with(index, { ...step, ...change }) })),
  );
  const problems = interpreted_as && typeof problem === "string" ? digitChanges(problem) : [];
  return [
    ...problems.map((problem) => ({ where: problem, problem })),
    ...digitChanges(answer ?? "").map((answer) => ({ where: answer, answer })),
    ...stepChanges,
  ].map(({ where, ...change }) => ({ where, forged: { ...receipt, ...change } }));
}
