import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { isGguf, type ModelFile } from "./model-files.ts";

/** ChatML, the format of Qwen and SmolLM, as a template of Ollama's. */
export const CHATML = {
  template: "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n",
  parameters: { stop: ["<|im_start|>", "<|im_end|>"] },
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

/** Whether the model's own chat template, which is Jinja and so no use to Ollama, writes ChatML. */
export async function speaksChatMl(files: ModelFile[]): Promise<boolean> {
  const templates = await Promise.all(files.map(templateIn));
  return templates.some((template) => template.includes("<|im_start|>") && !template.includes("<|im_sep|>"));
}

/** Ollama's stand-in when it recognises no template. It would run the turns of a chat together. */
export function isBareTemplate(template: string | undefined): boolean {
  return /^\s*(\{\{\s*\.Prompt\s*\}\})?\s*$/.test(template ?? "");
}
