import { mkdir, open, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { reasonOf } from "../reason-of.ts";
import { UserError } from "../user-error.ts";
import { HubRefusal } from "./errors.ts";
import { askHub, type Hub, type HubFile, listFiles } from "./hub.ts";
import { hashFile, type ModelFile, pickFiles } from "./model-files.ts";
import { formatBytes, startProgress, type Watcher } from "./progress.ts";
import type { HubSource } from "./source.ts";

const TRIES_WITHOUT_PROGRESS = 3;
const PAUSE_MS = 400;

interface Transfer {
  hub: Hub;
  repository: string;
  file: HubFile;
  path: string;
  signal?: AbortSignal;
}

type OnBytes = (bytesOnDisk: number) => void;

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

async function sizeOnDisk(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.size ?? 0;
}

async function fetchRest(
  { hub, repository, file, path, signal }: Transfer,
  from: number,
  onBytes: OnBytes,
): Promise<void> {
  const response = await askHub(hub, {
    repository,
    path: `${repository}/resolve/main/${encodeURIComponent(file.path)}`,
    headers: from > 0 ? { range: `bytes=${from}-` } : {},
    signal,
  });
  // A server that ignores the range sends the whole file.
  const resumed = response.status === 206;
  let written = resumed ? from : 0;
  const output = await open(path, resumed ? "a" : "w");
  try {
    for await (const chunk of response.body ?? []) {
      await output.appendFile(chunk);
      written += chunk.length;
      onBytes(written);
    }
  } finally {
    await output.close();
  }
  if (written < file.size) throw new Error("the connection ended early");
}

/** Fetches what is missing of a file, trying again for as long as that gets further. */
async function complete(transfer: Transfer, onBytes: OnBytes): Promise<void> {
  const { file, path, signal } = transfer;
  let furthest = await sizeOnDisk(path);
  let failures = 0;
  for (let have = furthest; have < file.size; have = await sizeOnDisk(path)) {
    try {
      return await fetchRest(transfer, have, onBytes);
    } catch (error) {
      if (error instanceof HubRefusal || signal?.aborted) throw error;
      const reached = await sizeOnDisk(path);
      failures = reached > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, reached);
      if (failures === TRIES_WITHOUT_PROGRESS) {
        throw new UserError(
          `The download of ${file.path} from ${transfer.hub.endpoint} failed: ${reasonOf(error)}. The next start picks it up again.`,
        );
      }
      await sleep(PAUSE_MS * failures, undefined, { signal });
    }
  }
}

async function isIntact({ file, path, signal }: Transfer): Promise<boolean> {
  if (file.lfs) return (await hashFile(path, { signal })) === file.lfs.oid;
  return (await hashFile(path, { algorithm: "sha1", prefix: `blob ${file.size}\0`, signal })) === file.oid;
}

async function downloadFile(transfer: Transfer, onBytes: OnBytes): Promise<ModelFile> {
  const { file, path } = transfer;
  if (file.size === 0) throw new UserError(`${file.path} in ${transfer.repository} is empty.`);
  const resumed = (await sizeOnDisk(path)) > 0;
  await complete(transfer, onBytes);
  if (await isIntact(transfer)) return { name: file.path, path, sha256: file.lfs?.oid };
  await rm(path);
  // The fault may lie in the part that an earlier start left.
  if (resumed) return downloadFile(transfer, onBytes);
  throw new UserError(`${file.path} from ${transfer.hub.endpoint} does not match its checksum, and was deleted.`);
}

/** Downloads the files that an import needs into `folder`, going on from whatever is there. */
export async function downloadModel(
  hub: Hub,
  source: HubSource,
  folder: string,
  watcher: Watcher,
): Promise<ModelFile[]> {
  const { repository, variant } = source;
  const { log, signal } = watcher;
  const listing = await listFiles(hub, repository, signal);
  const names = pickFiles(
    listing.map((file) => file.path),
    repository,
    variant,
  );
  const transfers = listing
    .filter((file) => names.includes(file.path))
    // Named after its hash, so that a file that changed on the hub is never joined to a part of the old one.
    .map((file) => ({ hub, repository, file, signal, path: join(folder, `blob-${encodeURIComponent(file.oid)}`) }));

  const total = sum(transfers.map(({ file }) => file.size));
  const present = sum(await Promise.all(transfers.map(({ path }) => sizeOnDisk(path))));
  log(
    `Downloading ${source.title} (${formatBytes(total)}${present > 0 ? `; ${formatBytes(present)} is already here` : ""})`,
  );
  await mkdir(folder, { recursive: true });

  const progress = startProgress("downloaded", total, watcher);
  const files: ModelFile[] = [];
  let finished = 0;
  try {
    for (const transfer of transfers) {
      files.push(await downloadFile(transfer, (bytes) => progress.update(finished + bytes)));
      finished += transfer.file.size;
    }
    progress.update(total);
  } finally {
    progress.end();
  }
  return files;
}
