import { z } from "zod";
import { isJsonObject } from "../../lib/json.ts";
import { badFile } from "./files/row.ts";

const messagesSchema = z.array(
  z.object({
    role: z.string(),
    content: z.union([
      z.string(),
      z.array(z.object({ text: z.string() })).transform((parts) => parts.map(({ text }) => text).join("\n")),
    ]),
  }),
);

export function isMessages(value: unknown): boolean {
  return Array.isArray(value) && isJsonObject(value[0]) && "role" in value[0];
}

/** OpenAI-style messages as one problem. A last message from the assistant is the reply, as in fine-tuning files. */
export function readMessages(value: unknown): { text: string; reply: string | undefined } {
  const messages = messagesSchema.safeParse(value).data;
  if (!messages) throw badFile("Each message needs a role, and text as its content.");
  const reply = messages.at(-1)?.role === "assistant" ? messages.pop()?.content : undefined;
  const isDialogue = messages.some(({ role }) => role === "assistant");
  const text = messages.map(({ role, content }) => (isDialogue ? `${role}: ${content}` : content)).join("\n\n");
  return { text, reply };
}
