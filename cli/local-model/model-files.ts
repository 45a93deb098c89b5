import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { UserError } from "../user-error.ts";

/** A file of a model, on this machine. */
export interface ModelFile {
  name: string;
  path: string;
  /** Where a download has already worked it out. */
  sha256?: string;
}

const REQUIRED = ["config.json", "tokenizer_config.json"];
const OPTIONAL = ["tokenizer.json", "tokenizer.model", "chat_template.jinja"];
const WEIGHTS = /^model(-\d+-of-\d+)?\.safetensors$/;
// A projector for images, or one part of a split file, is no model by itself.
const NOT_A_WHOLE_MODEL = /^mmproj|-\d+-of-\d+\.gguf$/i;
const PREFERRED_VARIANT = "q4_k_m";

export const isGguf = (name: string): boolean => /\.gguf$/i.test(name);

function findVariant(ggufs: string[], variant: string): string | undefined {
  const ending = variant.toLowerCase().replace(/(\.gguf)?$/, ".gguf");
  const endings = ["-", ".", "_"].map((separator) => separator + ending);
  return (
    ggufs.find((name) => name.toLowerCase() === ending) ??
    ggufs.find((name) => endings.some((end) => name.toLowerCase().endsWith(end)))
  );
}

function pickSafetensors(names: string[], place: string): string[] {
  const missing = REQUIRED.filter((name) => !names.includes(name));
  if (!names.includes("tokenizer.json") && !names.includes("tokenizer.model")) missing.push("tokenizer.json");
  if (missing.length > 0) throw new UserError(`${place} has safetensors weights but no ${missing.join(" or ")}.`);
  return names.filter((name) => WEIGHTS.test(name) || REQUIRED.includes(name) || OPTIONAL.includes(name));
}

/** Of the files in a repository or folder, those that an import needs: one GGUF file, or safetensors and their JSON. */
export function pickFiles(names: string[], place: string, variant?: string): string[] {
  const ggufs = names.filter((name) => isGguf(name) && !NOT_A_WHOLE_MODEL.test(name));
  const gguf = findVariant(ggufs, variant ?? PREFERRED_VARIANT);
  if (gguf) return [gguf];
  if (variant)
    throw new UserError(`${place} has no GGUF file for "${variant}". It has: ${ggufs.join(", ") || "none"}.`);
  if (ggufs.length === 1) return ggufs;
  if (names.some((name) => WEIGHTS.test(name))) return pickSafetensors(names, place);
  if (ggufs.length === 0) throw new UserError(`${place} holds neither model.safetensors nor a GGUF file in one piece.`);
  throw new UserError(
    `${place} has several GGUF files (${ggufs.join(", ")}). Name one, as REPOSITORY:FILE or FOLDER/FILE.`,
  );
}

export async function hashFile(
  path: string,
  { algorithm = "sha256", prefix = "", signal }: { algorithm?: string; prefix?: string; signal?: AbortSignal },
): Promise<string> {
  const hash = createHash(algorithm).update(prefix);
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}
