import { z } from "zod";
import { TASK_NAMES } from "../../engine/tasks/index.ts";
import { jsonObjectSchema } from "../../lib/json.ts";
import { nameSchema, timeSchema } from "../common/fields.ts";
import { idCursor, pageQuerySchema } from "../common/page.ts";

export const SPLITS = ["train", "val", "test"] as const;
const splitSchema = z.enum(SPLITS);
export type Split = z.infer<typeof splitSchema>;

export const splitOrAllSchema = z.enum([...SPLITS, "all"]);
export type SplitOrAll = z.infer<typeof splitOrAllSchema>;

const bySplitSchema = z.object({ train: z.int(), val: z.int(), test: z.int() });
export type BySplit = z.infer<typeof bySplitSchema>;

export const datasetSchema = z
  .object({
    id: z.string().meta({ description: "A later dataset of the same name has another id." }),
    name: z.string(),
    task: z.enum(TASK_NAMES),
    item_count: z.int(),
    splits: bySplitSchema.meta({ description: "Items in each split." }),
    shares: bySplitSchema.meta({ description: "The percentages by which items are assigned to splits." }),
    created_at: timeSchema,
  })
  .meta({ id: "Dataset" });
export type Dataset = z.infer<typeof datasetSchema>;

const usedColumnsSchema = z
  .object({ problem: z.array(z.string()), expected: z.string().nullable(), split: z.string().nullable() })
  .meta({ description: "The columns of the file's first item that held each part." });
export type UsedColumns = z.infer<typeof usedColumnsSchema>;

export const importedSchema = datasetSchema
  .extend({ added: z.int(), columns: usedColumnsSchema.optional(), warnings: z.array(z.string()) })
  .meta({ id: "ImportedDataset" });
export type Imported = z.infer<typeof importedSchema>;

export const itemSchema = z
  .object({
    id: z.string(),
    problem: z.union([z.string(), jsonObjectSchema]),
    expected: z.union([z.string(), jsonObjectSchema, z.array(z.unknown()), z.null()]),
    split: splitSchema,
    metadata: jsonObjectSchema.meta({ description: "The file's other columns. A level of difficulty is `level`." }),
  })
  .meta({ id: "DatasetItem" });
export type Item = z.infer<typeof itemSchema>;

/** Without a `split`, the item's content decides it. */
export interface NewItem {
  problem: unknown;
  expected?: unknown;
  split?: Split | undefined;
  metadata?: Item["metadata"];
}

const columnSchema = z.string().min(1).max(200).optional();

export const readOptionsSchema = z.strictObject({
  problem_column: columnSchema,
  expected_column: columnSchema.meta({ description: "`none` for items that only a check will grade." }),
  split_column: columnSchema.meta({ description: "`none` to split by content although the file names splits." }),
  sheet: columnSchema.meta({ description: "The sheet's name, where several of a workbook hold items." }),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

const SHARES_HINT = "Give the whole percentages for train, val and test, which add up to 100, as in 60,20,20.";

export const importQuerySchema = readOptionsSchema.extend({
  name: nameSchema,
  task: z.enum(TASK_NAMES).default("general"),
  splits: z
    .string()
    .regex(/^\d{1,3}(, ?\d{1,3}){2}$/, SHARES_HINT)
    .default("60,20,20")
    .transform((text): BySplit => {
      const [train = 0, val = 0, test = 0] = text.split(",").map(Number);
      return { train, val, test };
    })
    .refine(({ train, val, test }) => train + val + test === 100, SHARES_HINT),
});
export type ImportQuery = z.output<typeof importQuerySchema>;
export type ImportOptions = z.input<typeof importQuerySchema>;

export const itemQuerySchema = pageQuerySchema(idCursor("itm")).extend({
  split: splitOrAllSchema.default("all"),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(1_000)
    .default(20)
    .meta({ description: "Large items make a page shorter." }),
});
export type ItemQuery = z.infer<typeof itemQuerySchema>;

export const exportQuerySchema = z.strictObject({
  split: splitOrAllSchema.default("all"),
  format: z.enum(["csv", "jsonl"]).default("csv"),
});
export type ExportQuery = z.infer<typeof exportQuerySchema>;
