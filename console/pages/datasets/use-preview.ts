import { useMemo } from "preact/hooks";
import { CairnError, type ImportPreview } from "../../../client/index.ts";
import { sleep } from "../../../client/sleep.ts";
import { MAX_FILE_BYTES } from "../../../src/service/datasets/limits.ts";
import { FieldError } from "../../lib/form-words.ts";
import { type Load, useLoad } from "../../lib/use-load.ts";

export const MOST_MEGABYTES = MAX_FILE_BYTES / 2 ** 20;
/** Each preview sends the whole file, so a change waits to see whether another follows. */
const SETTLE_MS = 250;

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) {
    throw new FieldError("file", `The file is over ${MOST_MEGABYTES} MB. Upload a part of it.`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new FieldError("file", "The file cannot be read. If you have changed it, choose it again.");
  });
  return new Uint8Array(bytes);
}

/** Asks how a file would be read, again whenever `inputs` change. Its columns stay known meanwhile. */
export function usePreview(
  file: File | undefined,
  ask: (bytes: Uint8Array) => Promise<ImportPreview>,
  inputs: unknown[],
): Load<ImportPreview | null> & { columns: string[] } {
  const key = JSON.stringify([file?.name, file?.size, file?.lastModified]);
  const load = useLoad(
    async ({ signal }) => {
      if (!file) return null;
      await sleep(SETTLE_MS, signal);
      return ask(await bytesOf(file));
    },
    [key, ...inputs],
  );
  const known = useMemo(() => ({ columns: [] as string[] }), [key]);
  const refused = load.error instanceof CairnError ? load.error.fileColumns : null;
  known.columns = load.data?.file_columns ?? refused ?? known.columns;
  return { ...load, ...known };
}
