import type { Proposal } from "../../domain/graph.ts";
import type { Reply } from "../../domain/model.ts";
import type { SolverReply } from "../../domain/solution.ts";
import type { Task } from "../../domain/task.ts";
import { readCode } from "../../prompting/replies/read-code.ts";
import { asAnswer } from "./source.ts";

/** Code runs over many lines and may hold any label, so it is found as code. Words alone are read as usual, and refuted. */
export const readers: Task["readers"] = {
  proposer: readProposals,
  cot: (reply, usual) => readSolution(reply) ?? usual,
  direct: (reply, usual) => readSolution(reply) ?? usual,
};

function readSolution(reply: Reply): SolverReply | null {
  const code = readCode(reply);
  const reasoning = code?.lead.replace(/^[\s*#`]*Reasoning[*:]+/i, "").trim();
  return code && { answer: asAnswer(code.source), reasoning: reasoning || null };
}

/** A small model often writes just its code, with talk around it or with no fence. */
function readProposals(reply: Reply, proposals: Proposal[] | null): Proposal[] | null {
  const withCode = proposals?.filter(({ candidate }) => candidate.formal?.kind === "program") ?? [];
  if (withCode.length > 0) return withCode;
  const source = readCode(reply)?.source;
  if (source === undefined) return proposals;
  const depends_on = [...new Set(proposals?.flatMap(({ candidate }) => candidate.depends_on))].filter((id) =>
    id.startsWith("s"),
  );
  const formal = { kind: "program", source };
  return [{ label: "c1", candidate: { claim: "The code.", rationale: "", depends_on, formal, citations: [] } }];
}
