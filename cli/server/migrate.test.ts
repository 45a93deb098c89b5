import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder, writeFiles } from "../process/test-support.ts";
import { migrate } from "./migrate.ts";

test("each migration is applied once, in order, and whole or not at all", async () => {
  const options = { modules: true, script: "export default { fetch() {} }", d1Databases: ["DB"], cf: false };
  const miniflare = new Miniflare(convertV4MiniflareOptions(options));
  onTestFinished(() => miniflare.dispose());
  const db = await miniflare.getD1Database("DB");
  const values = async () => (await db.prepare("SELECT n FROM t").raw()).flat();
  const folder = temporaryFolder();
  writeFiles(folder, {
    "0000.sql": "CREATE TABLE t (\n n integer\n);\n--> statement-breakpoint\nINSERT INTO t VALUES (1);",
    "0001.sql": "INSERT INTO t VALUES (2);--> statement-breakpoint\nINSERT INTO absent VALUES (0);",
  });
  await expect(migrate(db, folder)).rejects.toThrow("absent");
  expect(await values()).toEqual([1]);
  writeFiles(folder, { "0001.sql": "INSERT INTO t VALUES (2);" });
  await migrate(db, folder);
  await migrate(db, folder);
  expect(await values()).toEqual([1, 2]);
});
