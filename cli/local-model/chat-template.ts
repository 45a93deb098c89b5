import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { isGguf, type ModelFile } from "./model-files.ts";

/** ChatML, the format of Qwen and SmolLM, as a template of Ollama's. */
const CHATML = {
  template: "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n",
  parameters: { stop: ["<|im_start|>", "<|im_end|>"] },
};

const EMPTY_THOUGHT = "<|im_start|>assistant\n<think>\n\n</think>\n";

/** SmolLM3's own template with thinking off. With it on, the model thinks for minutes on two cores. */
export const NO_THINKING = {
  template: [
    "<|im_start|>system\n## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n{{ .System }}\n\n",
    '{{ range .Messages }}{{ if eq .Role "user" }}<|im_start|>user\n{{ .Content }}<|im_end|>\n',
    `{{ else if eq .Role "assistant" }}${EMPTY_THOUGHT}{{ .Content }}<|im_end|>\n{{ end }}{{ end }}`,
    EMPTY_THOUGHT,
  ].join(""),
  parameters: CHATML.parameters,
};

// In GGUF's header a key is followed by its type (8 is a string), the string's length in 64 bits, and the string.
const GGUF_KEY = Buffer.from("tokenizer.chat_template\x08\0\0\0");
const GGUF_HEADER_BYTES = 32 << 20;

async function templateIn({ name, path }: ModelFile): Promise<string> {
  if (name === "chat_template.jinja") return readFile(path, "utf8");
  if (name === "tokenizer_config.json")
    return JSON.stringify(JSON.parse(await readFile(path, "utf8")).chat_template ?? "");
  if (!isGguf(name)) return "";
  const header = await buffer(createReadStream(path, { end: GGUF_HEADER_BYTES }));
  const key = header.indexOf(GGUF_KEY);
  if (key < 0) return "";
  const start = key + GGUF_KEY.length + 8;
  return header.toString("utf8", start, start + header.readUInt32LE(start - 8));
}

/** What stands for the model's own chat template, which is Jinja and so no use to Ollama. Null unless it is ChatML. */
export async function chatMlOf(files: ModelFile[]): Promise<typeof CHATML | null> {
  const templates = await Promise.all(files.map(templateIn));
  const own = templates.find((template) => template.includes("<|im_start|>") && !template.includes("<|im_sep|>"));
  if (own === undefined) return null;
  return own.includes("/no_think") ? NO_THINKING : CHATML;
}

/** Ollama's stand-in when it recognises no template. It would run the turns of a chat together. */
export function isBareTemplate(template: string | undefined): boolean {
  return /^\s*(\{\{\s*\.Prompt\s*\}\})?\s*$/.test(template ?? "");
}
