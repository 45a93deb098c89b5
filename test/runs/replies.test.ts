import { expect, test } from "vitest";
import { openAiReply } from "../support/model-server.ts";
import { Deployment } from "./deployment.ts";

// A server of its own, since its model learns to leave room for thinking.
const deployment = new Deployment();
const COT = { problem: "What is 8 * 16?", strategy: "cot" };

test("a thinking model works with no setting, and only its first run pays for a second call", async () => {
  deployment.model = ({ body }) =>
    Number(body.max_tokens) < 1500
      ? openAiReply("", { finish_reason: "length", message: { reasoning_content: "Eight sixteens" } })
      : "Answer: 128";
  expect(await deployment.solve(COT)).toMatchObject({ answer: "128", usage: { calls: 2 } });
  expect(await deployment.solve(COT)).toMatchObject({ answer: "128", usage: { calls: 1 } });
});

test("a reply of 12 MB gets a named error, and is not stored", async () => {
  deployment.model = () => `Answer: ${"x".repeat(12 * 2 ** 20)}`;
  const run = await deployment.solve(COT);
  expect(run).toMatchObject({ status: "failed", error: { code: "reply_too_large" }, usage: { calls: 1 } });
  const transcript = await deployment.api.get(`/v1/runs/${run.id}/transcript`);
  expect(transcript.body).toMatchObject({ data: [{ reply: null, error: { code: "reply_too_large" } }] });
});
