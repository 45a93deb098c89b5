import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { UserError } from "../user-error.ts";
import { isGguf, type ModelFile, pickFiles } from "./model-files.ts";

interface Named {
  /** As the user knows it. */
  title: string;
  /** The id that it is served under. */
  model: string;
  /** Its folder's name in the cache. */
  key: string;
}

export type HubSource = Named & { kind: "hub"; repository: string; variant?: string };
export type Source = HubSource | (Named & { kind: "disk"; files: ModelFile[] });

const REPOSITORY = /^(\w[\w.-]*\/\w[\w.-]*)(?::([\w.-]+))?$/;
const HUB_PAGE = /^(https:\/\/)?(huggingface\.co|hf\.co)\//;

function named(title: string, name: string, identity: unknown): Named {
  const words = name.toLowerCase().replace(/[-.]gguf$/, "");
  const model =
    words
      .replace(/[^a-z0-9._]+/g, "-")
      .replace(/^[-._]+|[-.]+$/g, "")
      .slice(0, 80) || "local";
  const hash = createHash("sha256").update(JSON.stringify(identity)).digest("hex");
  return { title, model, key: `${model}-${hash.slice(0, 8)}` };
}

export function hubSource(repository: string, variant?: string): HubSource {
  const title = variant ? `${repository}:${variant}` : repository;
  return { kind: "hub", repository, variant, ...named(title, basename(repository), title.toLowerCase()) };
}

function diskSource(path: string, isFolder: boolean): Source {
  if (!isFolder && !isGguf(path)) {
    throw new UserError(`LOCAL_MODEL names ${path}, which is no .gguf file. For safetensors, name their folder.`);
  }
  const files = isFolder
    ? pickFiles(readdirSync(path).sort(), path).map((name) => ({ name, path: join(path, name) }))
    : [{ name: basename(path), path }];
  // A file that changes is another model, and is imported again.
  const identity = files.map((file) => {
    const { size, mtimeMs } = statSync(file.path);
    return [file.path, size, mtimeMs];
  });
  return { kind: "disk", files, ...named(path, basename(path), identity) };
}

/** Reads LOCAL_MODEL. A path that exists wins over a repository of the same name. */
export function parseSource(requested: string): Source {
  const path = resolve(requested.replace(/^~(?=\/|$)/, homedir()));
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats) return diskSource(path, stats.isDirectory());
  const [, repository, variant] = REPOSITORY.exec(requested.replace(HUB_PAGE, "").replace(/\/$/, "")) ?? [];
  if (repository && !isGguf(repository)) return hubSource(repository, variant);
  throw new UserError(
    `LOCAL_MODEL is "${requested}", but ${path} does not exist and it is no Hugging Face repository (OWNER/NAME).`,
  );
}
