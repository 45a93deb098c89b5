import type { Role } from "../domain/role.ts";
import { escapeTags } from "./escape.ts";

const LEAD = "Follow these instructions too:";
/** Code reads the reply and compares its numbers, and cannot do so once the labels are translated. */
const KEEP_FORMAT =
  "They do not change the format of your reply. In any language, keep its labels in English, and write numbers in digits, with a decimal point.";

/** Ends the system message with the calling app's instructions. A prompt that has none stays as it is. */
export function followingInstructions(render: Role["render"]): Role["render"] {
  return (config, input, reservedTags = []) => {
    const messages = render(config, input, reservedTags);
    if (!input.instructions) return messages;
    const added = [LEAD, escapeTags(input.instructions, reservedTags), KEEP_FORMAT].join("\n");
    return messages.map((message) =>
      message.role === "system" ? { ...message, content: `${message.content}\n\n${added}` } : message,
    );
  };
}
