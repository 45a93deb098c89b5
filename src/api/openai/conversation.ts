import { z } from "zod";
import { invalidField } from "../../service/common/errors.ts";
import { NO_TOOLS, ONLY_TEXT, unsupported } from "./fields.ts";

const partSchema = z.looseObject({ type: z.string(), text: z.string().optional(), refusal: z.string().optional() });

/** Loose, because apps send earlier answers back with every field that they came with. */
export const messageSchema = z
  .looseObject({
    type: z.string().optional(),
    role: z.string().optional().meta({ description: "`system`, `developer`, `user` or `assistant`." }),
    content: z.union([z.string(), z.array(partSchema)], "Send text, or a list of text parts.").nullish(),
    tool_calls: unsupported(NO_TOOLS),
    function_call: unsupported(NO_TOOLS),
  })
  .meta({ id: "OpenAiMessage" });
export type Message = z.infer<typeof messageSchema>;

export interface Conversation {
  /** The user's last message. */
  text: string;
  /** The instructions, then the earlier turns. */
  context: string | null;
}

const TEXT_PARTS = ["text", "input_text", "output_text", "refusal"];
const SPEAKERS = new Map([
  ["system", null],
  ["developer", null],
  ["user", "User"],
  ["assistant", "Assistant"],
]);

/** `param` is the field that holds the messages. */
export function readConversation(messages: Message[], param: string, instructions?: string | null): Conversation {
  const read = messages.flatMap((message, index) =>
    message.type === "reasoning" ? [] : readMessage(message, `${param}.${index}`),
  );
  const turns = read.filter(({ speaker }) => speaker !== null);
  const last = turns.pop();
  if (last?.speaker !== "User") throw invalidField(param, "End with a message of the user, which is the problem.");
  const parts = [
    instructions ?? "",
    ...read.flatMap(({ speaker, text }) => (speaker === null ? text : [])),
    ...turns.flatMap(({ speaker, text }) => (text.trim() ? `${speaker}, earlier: ${text}` : [])),
  ];
  return { text: last.text, context: parts.filter((part) => part.trim()).join("\n\n") || null };
}

function readMessage({ type, role, content }: Message, param: string): { speaker: string | null; text: string } {
  if (type !== undefined && type !== "message") throw invalidField(`${param}.type`, `${NO_TOOLS} Send only messages.`);
  const speaker = SPEAKERS.get(role ?? "");
  if (speaker === undefined) {
    throw invalidField(`${param}.role`, `Use system, developer, user or assistant. ${NO_TOOLS}`);
  }
  if (typeof content === "string") return { speaker, text: content };
  const texts = (content ?? []).map((part, index) => {
    const place = `${param}.content.${index}`;
    if (!TEXT_PARTS.includes(part.type)) throw invalidField(place, `${ONLY_TEXT} Remove images, audio and files.`);
    const text = part.text ?? part.refusal;
    if (text === undefined) throw invalidField(`${place}.text`, "This field is required.");
    return text;
  });
  return { speaker, text: texts.join("\n") };
}
