import { SpanKind } from "@opentelemetry/api";
import { z } from "zod";
import { VERDICTS, type Verdict } from "../../engine/domain/checker.ts";
import type { Span } from "./span.ts";

/** By the last word of a check's key, where that word says too little by itself. */
const TOOL_NAMES: Record<string, string> = {
  check: "check_step",
  answer: "check_answer",
  screen: "check_solution",
  run: "run_program",
};

const ruling = z.object({ verdict: z.enum(VERDICTS) }).transform(({ verdict }) => verdict);
const checkedAnswer = z.object({ answerCheck: ruling.nullable() }).transform((each) => each.answerCheck ?? "unknown");
const refusal = z.union([z.object({ refuted: z.string() }), z.object({ failure: z.string() })]);
/** The journal keeps each check's result in its own form. One that rules on nothing, such as a vote, fits none. */
const verdictSchema: z.ZodType<Verdict> = z.union([
  ruling,
  refusal.transform(() => "invalid" as const),
  checkedAnswer,
  z.object({ alone: checkedAnswer }).transform(({ alone }) => alone),
]);

/** The span has no length, because on Workers the clock does not advance while code runs. */
export function checkSpan(key: string, check: { result: unknown; sandbox_steps?: number }, at: number): Span {
  const word = key.slice(key.lastIndexOf("/") + 1).replace(/\d+$/, "");
  const tool = TOOL_NAMES[word] ?? word;
  return {
    key,
    name: `execute_tool ${tool}`,
    kind: SpanKind.INTERNAL,
    start: at,
    end: at,
    attributes: {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": tool,
      "cairn.verdict": verdictSchema.safeParse(check.result).data,
      "cairn.sandbox_steps": check.sandbox_steps,
      "cairn.key": key,
    },
    content: () => ({ "gen_ai.tool.call.result": JSON.stringify(check.result) }),
  };
}
