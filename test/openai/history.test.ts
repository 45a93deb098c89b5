import { beforeEach, expect, test } from "vitest";
import { Deployment } from "../runs/deployment.ts";
import { NEVER } from "../runs/models.ts";
import { clientOf, errorOf, runIn, user } from "./client.ts";

const cairn = Deployment.shared();
const ASKED = { model: "general", input: "Who?", cairn: { strategy: "direct" } };
const EARLIER = "User, earlier: Who?\n\nAssistant, earlier: Kim";
const ask = (fields: object = {}, apiKey?: string) => clientOf(cairn, apiKey).responses.create({ ...ASKED, ...fields });
const referring = (id: unknown, type: string | null = "item_reference") => ({
  input: [user("Who?"), { type, id }, user("Why?")],
});

beforeEach(() => {
  cairn.model = () => "Answer: Kim";
});

test("system messages go on to the next turn, and `instructions` do not", async () => {
  const input = [{ role: "developer", content: "Give a name." }, user("Who?")];
  const first = await ask({ input, instructions: "Answer in French." });
  expect(runIn(first).instructions).toBe("Answer in French.\n\nGive a name.");
  const second = await ask({ input: "Why?", previous_response_id: first.id });
  expect(second.previous_response_id).toBe(first.id);
  expect(runIn(second)).toMatchObject({ instructions: "Give a name.", context: EARLIER });
});

test("a response with `store: false` or a structured answer can be gone on from", async () => {
  cairn.model = () => 'Answer: {"name":"Kim"}';
  const first = await ask({ store: false, text: { format: { type: "json_object" } } });
  const { context } = runIn(await ask({ previous_response_id: first.id }));
  expect(context).toBe('User, earlier: Who?\n\nAssistant, earlier: {"name":"Kim"}');
});

test("a reference may leave out its type, and is found before its run's summary is written", async () => {
  const { id } = runIn(await ask());
  const unwritten = "update runs set status = 'running', result = null where id = ?";
  await cairn.server.db.prepare(unwritten).bind(id).run();
  expect(runIn(await ask(referring(`msg_${id}`, null))).context).toBe(EARLIER);
  expect(runIn(await ask({ previous_response_id: `resp_${id}` })).context).toBe(EARLIER);
  await cairn.server.db.prepare("delete from runs where id = ?").bind(id).run();
});

test("another tenant's response is as unknown as a deleted one", async () => {
  const { id, session_id } = runIn(await ask());
  const errorsFor = async (apiKey?: string) => [
    await errorOf(ask({ previous_response_id: `resp_${id}` }, apiKey)),
    await errorOf(ask(referring(`msg_${id}`), apiKey)),
  ];
  const foreign = await errorsFor((await cairn.server.newTenant()).apiKey);
  expect(foreign).toMatchObject([
    { status: 404, param: "previous_response_id" },
    { status: 404, param: "input.1.id" },
  ]);
  await cairn.api.delete(`/v1/sessions/${session_id}`);
  expect((await errorsFor()).map(({ message }) => message)).toEqual(foreign.map(({ message }) => message));
  expect(cairn.requests).toHaveLength(1);
});

test("a response that is still going is refused, and one with no answer gives only its question", async () => {
  cairn.model = () => NEVER;
  const { id } = await cairn.begin({ problem: "Who?" });
  const goOn = { previous_response_id: `resp_${id}` };
  expect(await errorOf(ask(goOn))).toMatchObject({ status: 409, code: "run_not_finished" });
  await cairn.api.post(`/v1/runs/${id}/cancel`, {});
  cairn.model = () => "Answer: Kim";
  expect(runIn(await ask(goOn)).context).toBe("User, earlier: Who?");
});

test("a reference to something else, and too many, are refused", async () => {
  for (const id of ["msg_68af", 5, undefined]) {
    expect(await errorOf(ask(referring(id)))).toMatchObject({ status: 400, param: "input.1.id" });
  }
  const reference = { type: "item_reference", id: `msg_${runIn(await ask()).id}` };
  const withCopies = (length: number) => ({ input: [...Array.from({ length }, () => reference), user("Why?")] });
  expect(runIn(await ask(withCopies(500))).context?.match(/Kim/g)).toHaveLength(500);
  expect((await errorOf(ask(withCopies(501)))).message).toContain("the limit is 500");
});
