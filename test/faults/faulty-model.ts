import { simulateReply } from "../../evals/simulator/reply.ts";
import { Random } from "../../src/lib/random.ts";
import { NEVER } from "../runs/models.ts";
import { type ModelHandler, openAiReply, type ScriptedResponse } from "../support/model-server.ts";

const FAULT_RATE = 0.25;
const SIMULATOR = { errorRate: 0.2, verdictErrorRate: 0.3, untidyRate: 0.2 };
const GARBAGE = ["", "\u0000\ud800 ]]} <think>", "Verdict: valid\nStatus: answered\nAnswer: 24\nUsed steps: s99", "{"];

/** `bill` makes a whole response, whose tokens the provider counts. */
type Bill = (text: string, finish_reason?: string) => ScriptedResponse;
type Fault = (reply: string, bill: Bill, random: Random) => ReturnType<ModelHandler>;

export const FAULTS = {
  429: () => ({ status: 429, headers: { "retry-after-ms": "50" }, body: { error: { message: "Slow down." } } }),
  500: () => ({ status: 500, body: "<html>Internal error</html>" }),
  hang: () => NEVER,
  "stalled body": () => ({ body: '{"choices":[', end: "stall" }),
  "broken connection": () => ({ body: '{"choices":[', end: "break" }),
  "cut-off reply": (reply, bill, random) => bill(reply.slice(0, random.int(0, reply.length)), "length"),
  "garbage reply": (_reply, bill, random) => bill(random.pick(GARBAGE)),
  "garbage body": (_reply, _bill, random) => ({ body: random.pick(["nonsense", "null", '{"choices":[7]}']) }),
} satisfies Record<string, Fault>;

/** A careless simulated model behind an unreliable provider. A prompt's nth sending always meets the same fault. */
export class FaultyModel {
  readonly faultsMade = new Set<string>();
  /** The input and output tokens of each whole response, as `billOf` writes them. */
  readonly bills = new Set<string>();
  readonly #sendings = new Map<string, number>();

  readonly handle: ModelHandler = ({ body: { messages } }) => {
    const prompt = JSON.stringify(messages);
    const sending = (this.#sendings.get(prompt) ?? 0) + 1;
    this.#sendings.set(prompt, sending);
    const { text, inputTokens, outputTokens } = simulateReply({ messages }, SIMULATOR);
    const bill: Bill = (reply, finish_reason) => {
      this.bills.add(billOf(messages, inputTokens, outputTokens));
      const usage = { prompt_tokens: inputTokens, completion_tokens: outputTokens };
      return openAiReply(reply, { finish_reason, usage });
    };
    const random = new Random(prompt, sending);
    if (!random.chance(FAULT_RATE)) return bill(text);
    const [name, fault] = random.pick(Object.entries<Fault>(FAULTS));
    this.faultsMade.add(name);
    return fault(text, bill, random);
  };
}

export function billOf(messages: readonly { content: string }[], input: number, output: number): string {
  return `${input} and ${output} for ${messages.at(-1)?.content}`;
}
