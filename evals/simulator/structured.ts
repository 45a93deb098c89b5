import { SCHEMA_LEAD } from "../../src/engine/tasks/general/structured.ts";
import { isJsonObject, tryParseJson } from "../../src/lib/json.ts";
import type { Player, Turn } from "./domains/domain.ts";
import { playerFor } from "./domains/index.ts";

/** The problem's player, which writes its answer into the problem's schema where there is one. */
export function structuredPlayerFor(turn: Turn): Player {
  const [problem = "", written = ""] = (turn.inputs.problem ?? "").split(SCHEMA_LEAD);
  const schema = tryParseJson(written);
  if (!isJsonObject(schema)) return playerFor(turn);
  const player = playerFor({ ...turn, inputs: { ...turn.inputs, problem } });
  if (player.writesJson) return player;
  const asJson = <Said extends { answer: string }>(said: Said): Said => ({
    ...said,
    answer: JSON.stringify(fill(schema, said.answer)),
  });
  return {
    ...player,
    program: undefined,
    misread: undefined,
    solve: () => asJson(player.solve()),
    report: () => {
      const report = player.report();
      return report.status === "answered" ? asJson(report) : report;
    },
  };
}

/** Puts the answer in every field. It makes up nothing, so a field that cannot hold the answer breaks the schema. */
function fill(schema: unknown, answer: string): unknown {
  const { type, properties, items } = isJsonObject(schema) ? schema : {};
  if (isJsonObject(properties)) {
    return Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, fill(inner, answer)]));
  }
  if (type === "array") return [fill(items, answer)];
  return type === "string" ? answer : (tryParseJson(answer) ?? answer);
}
