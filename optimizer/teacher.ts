import type { Role } from "../src/engine/domain/role.ts";
import { defineRole } from "../src/engine/prompting/define-role.ts";
import { afterThinking } from "../src/engine/prompting/replies/thinking.ts";
import { showRejection } from "../src/engine/prompting/show-steps.ts";
import type { RoleName } from "../src/engine/strategies/registry.ts";
import { clip, oneLine } from "../src/lib/text.ts";
import type { ScoredRun } from "./search/runner.ts";
import type { Search } from "./search/search.ts";

const MAX_CASES = 4;
const MAX_REJECTIONS = 3;
const MAX_INSTRUCTION_LENGTH = 4_000;
/** A shorter problem, such as four numbers, could turn up in an instruction by chance. */
const QUOTABLE_LENGTH = 40;

/** GEPA's reflection in one short call and not two, read leniently, so that a small model can be the teacher. */
function teacherOf(name: RoleName): Role {
  return defineRole<{ currentValue: string; minibatch: string[] }, string>({
    name,
    inputs: {
      currentValue: { description: "The assistant's instruction" },
      minibatch: { description: "Problems on which it went wrong, and how", data: true },
    },
    outputs: { newValue: { description: "The whole improved instruction", aliases: ["new value", "new instruction"] } },
    endsAt: [],
    expendable: ["minibatch"],
    defaults: {
      instruction: [
        "An assistant made mistakes under its current instruction. Find what the mistakes have in common, and write a",
        "better instruction. Keep all that it says about the form of a reply. Add short, general rules that would have",
        "prevented the mistakes. Quote no problem and no answer.",
      ].join(" "),
      demos: [],
      temperature: 0.7,
      max_tokens: 600,
    },
    read: (reply) => (reply.cut ? null : reply.all("newValue")[0] || reply.unlabelled || null),
  });
}

/** Wrong answers first, then right ones that had steps rejected. */
export function feedbackOn({ runner }: Search, role: RoleName, runs: readonly ScoredRun[]): string[] {
  const instructive = runs.filter(
    ({ correct, ungraded, rejections, exchanges }) =>
      !ungraded && (!correct || rejections.length > 0) && exchanges.some((each) => each.role === role),
  );
  return instructive
    .toSorted((a, b) => Number(a.correct) - Number(b.correct))
    .slice(0, MAX_CASES)
    .map(({ item, exchanges, rejections, correct, result, reason }) => {
      const reply = afterThinking(exchanges.findLast((each) => each.role === role)?.reply.text ?? "");
      const refused = rejections.filter(({ rejected_by }) => rejected_by !== "screen").slice(0, MAX_REJECTIONS);
      const expected = item.expected === null ? "" : ` Expected: ${clip(JSON.stringify(item.expected), 200)}.`;
      // Without an answer, the warnings say why, such as the error of a program.
      const why = result.answer === null ? [reason, ...result.warnings].join(" ") : reason;
      const ending = `The answer was wrong: ${clip(result.answer ?? "none", 200)}.${expected} ${clip(why, 200)}`;
      return [
        `- The problem: ${clip(runner.task.show(runner.instanceOf(item.problem)), 800)}`,
        `The assistant wrote: ${clip(reply, 600)}`,
        ...refused.map((each) => `A step: ${clip(showRejection(each), 400)}`),
        correct ? "The answer was right in the end." : ending,
      ]
        .map(oneLine)
        .join("\n  ");
    });
}

/** Null where the teacher wrote nothing that can be stored. */
export async function rewrite(
  { runner, job, best }: Search,
  role: RoleName,
  current: string,
  feedback: string[],
): Promise<string | null> {
  const teacher = teacherOf(role);
  const config = { ...teacher.defaults, model: job.teacher ?? best.config.roles[role].model };
  const fields = { currentValue: current || "Solve the problem.", minibatch: feedback };
  const written = await runner.ask<string>(`teacher/${role}`, teacher, config, { fields });
  const instruction = written?.trim().toWellFormed();
  if (!instruction || instruction.length > Math.max(MAX_INSTRUCTION_LENGTH, current.length)) return null;
  // Unlike a demo, an instruction cannot say which item it holds, so it may hold none.
  const quotes = [...job.train, ...job.val].some(({ problem }) => {
    const shown = oneLine(runner.task.show(runner.instanceOf(problem)));
    return shown.length >= QUOTABLE_LENGTH && oneLine(instruction).includes(shown);
  });
  return quotes ? null : instruction;
}
