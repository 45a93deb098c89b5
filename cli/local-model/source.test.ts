import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../process/test-support.ts";
import { pickFiles } from "./model-files.ts";
import { parseSource } from "./source.ts";

test.each([
  ["Owner/Some-Model-GGUF", "Owner/Some-Model-GGUF", undefined, "some-model"],
  ["Owner/Some-Model-GGUF:Q8_0", "Owner/Some-Model-GGUF", "Q8_0", "some-model"],
  ["https://huggingface.co/Owner/Model-1.7B/", "Owner/Model-1.7B", undefined, "model-1.7b"],
])("%s is a repository", (requested, repository, variant, model) => {
  expect(parseSource(requested)).toMatchObject({ kind: "hub", repository, variant, model });
});

test.each(["llama3", "./missing", "../a/b", "models/missing.gguf", "a/b/c"])("%s is refused", (requested) => {
  expect(() => parseSource(requested)).toThrow(/does not exist and it is no Hugging Face repository/);
});

test("a GGUF file is named after itself, and is another model once it changes", () => {
  const folder = temporaryFolder();
  const path = join(folder, "My Model (v2).gguf");
  writeFiles(folder, { "My Model (v2).gguf": "one", "notes.txt": "" });
  const source = parseSource(path);
  expect(source).toMatchObject({ kind: "disk", model: "my-model-v2", files: [{ path }] });
  expect(parseSource(path).key).toBe(source.key);
  expect(parseSource(folder).files).toEqual(source.files);
  writeFiles(folder, { "My Model (v2).gguf": "another" });
  expect(parseSource(path).key).not.toBe(source.key);
  expect(() => parseSource(join(folder, "notes.txt"))).toThrow("no .gguf file");
});

const JSONS = ["config.json", "tokenizer.json", "tokenizer_config.json"];
const SHARDS = ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"];

test.each([
  [["m-q8_0.gguf", "m-Q4_K_M.gguf"], undefined, ["m-Q4_K_M.gguf"]],
  [["m-bf16.gguf", "m-f16.gguf"], "F16", ["m-f16.gguf"]],
  [["a.gguf", "b.gguf"], "b.gguf", ["b.gguf"]],
  [["mmproj-f16.gguf", "m-q8_0.gguf"], undefined, ["m-q8_0.gguf"]],
  [[...JSONS, ...SHARDS, "pytorch_model.bin", "consolidated.safetensors"], undefined, [...JSONS, ...SHARDS]],
])("of %j, with the variant %s, the import takes %j", (names, variant, expected) => {
  expect(pickFiles(names, "it", variant)).toEqual(expected);
});

test.each([
  [["config.json", "tokenizer.json", "model.safetensors"], undefined, "no tokenizer_config.json"],
  [["a.gguf", "b.gguf"], undefined, "several GGUF files (a.gguf, b.gguf)"],
  [["a.gguf"], "q2_k", 'no GGUF file for "q2_k"'],
  [["m-q4_k_m-00001-of-00002.gguf"], undefined, "neither model.safetensors nor a GGUF file"],
])("%j with the variant %s is refused: %s", (names, variant, message) => {
  expect(() => pickFiles(names, "it", variant)).toThrow(message);
});
