import { inWaves } from "../../engine/runtime/waves.ts";
import { logError } from "../common/log.ts";

/** Does a chore for each row. One that fails is logged as `event` and holds up no other. */
export async function eachOf<Row extends { id: string }>(
  rows: readonly Row[],
  event: string,
  chore: (row: Row) => Promise<unknown>,
): Promise<void> {
  await inWaves(rows, (row) => chore(row).catch((error) => logError(event, error, { id: row.id })));
}
