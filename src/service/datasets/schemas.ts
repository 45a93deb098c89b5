import { z } from "zod";
import { TASK_NAMES } from "../../engine/tasks/index.ts";
import { jsonObjectSchema } from "../../lib/json.ts";
import { nameSchema, timeSchema } from "../common/fields.ts";
import { idCursor, pageQuerySchema } from "../common/page.ts";
import { MAX_OPTION_CHARACTERS } from "./limits.ts";

export const SPLITS = ["train", "val", "test"] as const;
const splitSchema = z.enum(SPLITS);
export type Split = z.infer<typeof splitSchema>;

export const splitOrAllSchema = z.enum([...SPLITS, "all"]);
export type SplitOrAll = z.infer<typeof splitOrAllSchema>;

const bySplitSchema = z.object({ train: z.int(), val: z.int(), test: z.int() });
export type BySplit = z.infer<typeof bySplitSchema>;

export const DECIMAL_MARKS = ["point", "comma"] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** The ways in which a file names a right choice. Where several fit as well, the earlier is taken. */
export const CHOICE_NOTATIONS = ["label", "text", "from_0", "from_1"] as const;
export type ChoiceNotation = (typeof CHOICE_NOTATIONS)[number];

const columnSchema = z.string().min(1).max(MAX_OPTION_CHARACTERS).optional();
const flagSchema = z
  .enum(["true", "false"])
  .transform((text) => text === "true")
  .optional();

const readOptionsSchema = z.strictObject({
  problem_column: columnSchema.meta({ description: "Several, with commas between, are joined in that order." }),
  expected_column: columnSchema.meta({ description: "`none` for items that only a check will grade." }),
  split_column: columnSchema.meta({ description: "`none` to split by content although the file names splits." }),
  documents_column: columnSchema.meta({ description: "A text, or a list of texts or of `{id, text}`. Or `none`." }),
  choices_column: columnSchema.meta({ description: "One that lists the choices, one for each choice, or `none`." }),
  choice_answers: z.enum(CHOICE_NOTATIONS).optional().meta({ description: "How the file names the right choice." }),
  decimal_mark: z.enum(DECIMAL_MARKS).optional().meta({ description: "Of the expected answers." }),
  alternatives: flagSchema.meta({ description: "Any one item of an expected list is a right answer." }),
  verbatim: flagSchema.meta({ description: "Keeps each expected answer as it is written." }),
  sheet: columnSchema.meta({ description: "The sheet's name, where several of a workbook hold items." }),
});
export type ReadOptions = z.output<typeof readOptionsSchema>;

export const appendQuerySchema = readOptionsSchema.extend({
  dry_run: flagSchema.meta({ description: "Reads the whole file and stores nothing. The status is 200." }),
});
export type AppendQuery = z.output<typeof appendQuerySchema>;

const usedColumnsSchema = z
  .object({
    problem: z.array(z.string()),
    expected: z.string().nullable(),
    split: z.string().nullable(),
    documents: z.string().optional(),
    choices: z.array(z.string()).optional(),
  })
  .meta({ description: "The file's columns that held each part." });

const fileReadingSchema = z
  .object({
    columns: usedColumnsSchema,
    left_out: z.array(z.string()).meta({ description: "The columns that went to `metadata`, which no model sees." }),
    decimal_mark: z.enum(DECIMAL_MARKS),
    choice_answers: z.enum(CHOICE_NOTATIONS).nullable(),
    options: jsonObjectSchema.meta({ description: "What the import was told." }),
    warnings: z.array(z.string()),
  })
  .meta({ id: "FileReading" });
export type FileReading = z.infer<typeof fileReadingSchema>;

export const datasetSchema = z
  .object({
    id: z.string().meta({ description: "A later dataset of the same name has another id." }),
    name: z.string(),
    task: z.enum(TASK_NAMES),
    item_count: z.int(),
    splits: bySplitSchema.meta({ description: "Items in each split." }),
    shares: bySplitSchema.meta({ description: "The percentages by which items are assigned to splits." }),
    accepts_feedback: z.boolean().meta({ description: "If false, feedback adds items only with a `manage` key." }),
    reading: fileReadingSchema.nullable().meta({ description: "How its first file was read, where that was kept." }),
    created_at: timeSchema,
  })
  .meta({ id: "Dataset" });
export type Dataset = z.infer<typeof datasetSchema>;

export const datasetPatchSchema = z.strictObject({ accepts_feedback: z.boolean() }).meta({ id: "DatasetPatch" });
export type DatasetPatch = z.infer<typeof datasetPatchSchema>;

export const importedSchema = datasetSchema
  .extend({
    added: z.int(),
    columns: usedColumnsSchema.optional(),
    reading: fileReadingSchema.meta({ description: "How this file was read." }),
    warnings: z.array(z.string()),
  })
  .meta({ id: "ImportedDataset" });
export type Imported = z.infer<typeof importedSchema>;

export const itemSchema = z
  .object({
    id: z.string(),
    problem: z.union([z.string(), jsonObjectSchema]),
    expected: z.union([z.string(), jsonObjectSchema, z.array(z.unknown()), z.null()]),
    split: splitSchema,
    metadata: jsonObjectSchema.meta({ description: "The file's other columns. A level of difficulty is `level`." }),
    added_by: z.string().nullable().meta({ description: "The id of the key that added it, where that was kept." }),
    edited_at: timeSchema.nullable(),
  })
  .meta({ id: "DatasetItem" });
export type Item = z.infer<typeof itemSchema>;

export const previewSchema = z
  .object({
    dry_run: z.literal(true),
    task: datasetSchema.shape.task,
    item_count: z.int().meta({ description: "The file's items." }),
    splits: bySplitSchema,
    columns: usedColumnsSchema,
    file_columns: z.array(z.string()).meta({ description: "The first row's columns, as an option can name them." }),
    reading: fileReadingSchema,
    warnings: z.array(z.string()),
    items: z
      .array(itemSchema.pick({ problem: true, expected: true, split: true, metadata: true }))
      .meta({ description: "The first ones, as they would be stored." }),
  })
  .meta({ id: "ImportPreview" });
export type ImportPreview = z.infer<typeof previewSchema>;

export const itemPatchSchema = z
  .strictObject({
    problem: itemSchema.shape.problem.optional(),
    expected: z
      .union([z.string(), z.number(), z.boolean(), jsonObjectSchema, z.array(z.unknown()), z.null()])
      .optional()
      .meta({ description: "Null leaves the item to be graded by a check." }),
    split: splitSchema.optional(),
  })
  .refine((patch) => Object.keys(patch).length > 0, "Give problem, expected or split.")
  .meta({ id: "DatasetItemPatch" });
export type ItemPatch = z.infer<typeof itemPatchSchema>;

/** Without a `split`, the item's content decides it. */
export interface NewItem {
  problem: unknown;
  expected?: unknown;
  split?: Split | undefined;
  metadata?: Item["metadata"];
}

const SHARES_HINT = "Give the whole percentages for train, val and test, which add up to 100, as in 60,20,20.";

export const importQuerySchema = appendQuerySchema.extend({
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
export type ImportOptions = Pick<z.input<typeof importQuerySchema>, "name" | "task" | "splits"> & ReadOptions;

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

export const EXPORT_COLUMNS = ["id", "split", "problem", "expected", "metadata"] as const;

export const exportQuerySchema = z.strictObject({
  split: splitOrAllSchema.default("all"),
  format: z.enum(["csv", "jsonl"]).default("csv"),
});
export type ExportQuery = z.infer<typeof exportQuerySchema>;
