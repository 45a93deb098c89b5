import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../process/test-support.ts";
import { UserError } from "../user-error.ts";
import { startLocalModel } from "./index.ts";
import { startStandInHub } from "./stand-in-hub.ts";

const failing = (words) => `#!/bin/sh\necho "${words}" >&2\nexit 1\n`;

/** Starts with only `programs` on PATH and a hub that is down, and returns the error. */
async function failureWith(programs, { model, env } = {}) {
  const folder = temporaryFolder();
  writeFiles(folder, { ...programs, "some.gguf": "GGUF" });
  const hub = await startStandInHub({});
  await hub.close();
  const error = await startLocalModel({
    requested: model && join(folder, model),
    env: { PATH: folder, XDG_CACHE_HOME: folder, HF_ENDPOINT: hub.endpoint, ...env },
    log: () => {},
  }).catch((error) => error);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(/three ways on.*Ollama.*MODEL_BASE_URL.*--simulate/s);
  return error.message;
}

test.each([
  ["no Ollama and no micromamba", {}, {}, /Neither Ollama nor micromamba/],
  ["a micromamba that fails", { micromamba: failing("no network") }, {}, /could not install ollama.*no network/],
  ["a hub that is down", { ollama: failing("") }, {}, /Could not list ggml-org.*ECONNREFUSED/],
  ["a missing file", { ollama: failing("") }, { model: "other.gguf" }, /other.gguf does not exist/],
  ["a bad HF_ENDPOINT", {}, { env: { HF_ENDPOINT: "mirror" } }, /HF_ENDPOINT is "mirror"/],
  [
    "a micromamba that fails, then an Ollama on PATH that does not start",
    { micromamba: failing("no network"), ollama: failing("illegal instruction") },
    { model: "some.gguf" },
    /ollama did not start.*illegal instruction/,
  ],
])("with %s, the message gives the cause and the three ways on", async (_, programs, options, cause) => {
  expect(await failureWith(programs, options)).toMatch(cause);
});
