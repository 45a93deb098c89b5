import { z } from "zod";
import { invalidField } from "../../service/common/errors.ts";
import { NO_TOOLS, ONLY_TEXT, unsupported } from "./fields.ts";

const partSchema = z.looseObject({ type: z.string(), text: z.string().optional(), refusal: z.string().optional() });

/** Loose, because apps send earlier answers back with every field that they came with. */
export const messageSchema = z
  .looseObject({
    type: z.string().nullish(),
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
  systemMessages: string[];
  /** The earlier turns. */
  context: string | null;
}

/** What came before the messages of a request. */
export type History = Omit<Conversation, "text">;
const NO_HISTORY: History = { systemMessages: [], context: null };

interface Turn {
  /** Null for a system message. */
  speaker: string | null;
  text: string;
}

const TEXT_PARTS = ["text", "input_text", "output_text", "refusal"];
const SPEAKERS = new Map([
  ["system", null],
  ["developer", null],
  ["user", "User"],
  ["assistant", "Assistant"],
]);

/** `param` is the field that holds the messages. */
export function readConversation(messages: Message[], param: string, history = NO_HISTORY): Conversation {
  const read = messages.flatMap((message, index) =>
    message.type === "reasoning" ? [] : readMessage(message, `${param}.${index}`),
  );
  const turns = read.filter(({ speaker }) => speaker !== null);
  const last = turns.pop();
  if (last?.speaker !== "User") throw invalidField(param, "End with a message of the user, which is the problem.");
  const system = read.flatMap(({ speaker, text }) => (speaker === null && text.trim() ? text : []));
  return {
    text: last.text,
    // Some clients send their system message again with every turn.
    systemMessages: [...new Set([...history.systemMessages, ...system])],
    context: withTurns(history.context, turns),
  };
}

export function withTurns(context: string | null, turns: Turn[]): string | null {
  return paragraphs([context, ...turns.map(({ speaker, text }) => text.trim() && `${speaker}, earlier: ${text}`)]);
}

export function paragraphs(texts: (string | null | undefined)[]): string | null {
  return texts.filter((text) => text?.trim()).join("\n\n") || null;
}

function readMessage({ type, role, content }: Message, param: string): Turn {
  if (type && type !== "message") throw invalidField(`${param}.type`, `${NO_TOOLS} Send only messages.`);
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
