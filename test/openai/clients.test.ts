import { describe, expect, test } from "vitest";
import type { Run } from "../../src/service/runs/schemas.ts";
import { Deployment } from "../runs/deployment.ts";
import { replyWith } from "../support/answering.ts";
import { type Options, type Reply, WAYS } from "./ways.ts";

const cairn = Deployment.shared();
const runOf = async ({ label }: Reply): Promise<Run> => (await cairn.api.get(`/v1/runs/${label.run_id}`)).body;

describe.each(WAYS)("$name", (way) => {
  test("gives the label, and is warned of a tool that it offers", async () => {
    cairn.model = () => "Answer: 391";
    const proved = await way.open(cairn, { model: "math", toolChoice: "auto" })("17 * 23");
    expect(proved).toMatchObject({ text: "391", label: { verification: "proved", needs_review: false } });
    expect((await runOf(proved)).warnings).toEqual([expect.stringContaining("tools were ignored")]);

    await cairn.api.post("/v1/programs/general/versions", { config: { strategy: "cot", min_verification: "judged" } });
    cairn.model = () => "Answer: Kim";
    const doubtful = await way.open(cairn, { model: "general@2" })("Who is the youngest?");
    expect(doubtful.label).toMatchObject({ verification: "none", needs_review: true });
    expect(await runOf(doubtful)).toMatchObject({ answer: "Kim", warnings: [] });
  });

  test("is refused a call that it requires", async () => {
    await expect(way.open(cairn, { model: "math", toolChoice: "required" })("1 + 1")).rejects.toThrow("calls no tools");
    expect(cairn.requests).toEqual([]);
  });

  const keepings: Partial<Options>[] = [{}, { store: false }, { byPreviousId: true }];
  test.each(way.route === "chat" ? [{}] : keepings)("holds a conversation with %j", async (keeping) => {
    const chat = way.open(cairn, { model: "general", system: "Give a name.", ...keeping });
    const replies = [];
    for (const [question, answer] of Object.entries({ "First?": "Ida", "Second?": "Jo", "Third?": "Kim" })) {
      cairn.model = ({ body }) => replyWith(() => answer, body.messages);
      replies.push(await chat(question));
    }
    expect(replies.map(({ text }) => text)).toEqual(["Ida", "Jo", "Kim"]);
    expect(await runOf(replies[2] as Reply)).toMatchObject({
      problem: "Third?",
      instructions: "Give a name.",
      context: "User, earlier: First?\n\nAssistant, earlier: Ida\n\nUser, earlier: Second?\n\nAssistant, earlier: Jo",
    });
  });
});
