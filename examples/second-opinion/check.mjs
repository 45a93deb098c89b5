// Asks Cairn about answers that another model gave. It needs only Node, and the two variables that the command uses.
import { readFileSync } from "node:fs";

const { CAIRN_URL, CAIRN_API_KEY } = process.env;
if (!CAIRN_URL || !CAIRN_API_KEY) throw new Error("Set CAIRN_URL and CAIRN_API_KEY to what `npm start` prints.");

async function secondOpinion(problem, draft) {
  const response = await fetch(`${CAIRN_URL}/v1/runs`, {
    method: "POST",
    headers: { Authorization: `Bearer ${CAIRN_API_KEY}` },
    body: JSON.stringify({ problem, draft }),
  });
  const run = await response.json();
  if (run.error) throw new Error(run.error.message);
  return run;
}

for (const line of readFileSync(new URL("answers.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")) {
  const { question, answer } = JSON.parse(line);
  const run = await secondOpinion(question, answer);
  const action = {
    confirmed: "Show it.",
    contradicted: `Hold it back. Cairn's own answer is ${run.answer}.`,
    unsettled: `Ask a person. It waits in the review queue as ${run.id}.`,
  }[run.draft.verdict];
  console.log(`${run.draft.answer} is ${run.draft.verdict}. ${action}`);
}
