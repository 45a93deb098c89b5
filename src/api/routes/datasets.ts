import { z } from "zod";
import { NAME_CURSOR, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import { deleteDataset, getDataset, listDatasets, updateDataset } from "../../service/datasets/datasets.ts";
import { editItem } from "../../service/datasets/edit-item.ts";
import { exportItems } from "../../service/datasets/export.ts";
import { appendFile, importDataset } from "../../service/datasets/import.ts";
import { deleteItem, getItem, listItems } from "../../service/datasets/items.ts";
import { MAX_FILE_BYTES } from "../../service/datasets/limits.ts";
import {
  appendQuerySchema,
  datasetPatchSchema,
  datasetSchema,
  exportQuerySchema,
  type Imported,
  type ImportPreview,
  importedSchema,
  importQuerySchema,
  itemPatchSchema,
  itemQuerySchema,
  itemSchema,
  previewSchema,
} from "../../service/datasets/schemas.ts";
import { demoHolders } from "../../service/programs/demo-holders.ts";
import { deletedSourceSchema } from "../../service/programs/schemas.ts";
import { readFile } from "../body.ts";
import type { AppContext } from "../context.ts";
import { jsonContent, type Operation, operation } from "../operation.ts";

const MEDIA_TYPES = { csv: "text/csv", jsonl: "application/x-ndjson" };
const FILE = "CSV, TSV, JSON, JSON Lines or xlsx, up to 20 MB. Its content tells its format.";

const PREVIEW = { 200: { description: "With `dry_run`, what would be stored", content: jsonContent(previewSchema) } };

const editedItemSchema = itemSchema.extend({ held_by: deletedSourceSchema.shape.held_by }).meta({ id: "EditedItem" });

/** A dry run creates nothing, so its status is not 201. */
function importReply(c: AppContext, result: Imported | ImportPreview): Imported | Response {
  return "dry_run" in result ? c.json(result, 200) : result;
}

export const datasetOperations: Operation[] = [
  operation({
    id: "importDataset",
    method: "post",
    path: "/v1/datasets",
    summary: "Import a file as a new dataset",
    description: "The body is the file itself. Either every row becomes an item, or nothing is stored.",
    access: "manage",
    query: importQuerySchema,
    file: FILE,
    status: 201,
    response: importedSchema,
    otherResponses: PREVIEW,
    handle: async ({ c, caller, query }) =>
      importReply(c, await importDataset(caller, query, await readFile(c.req.raw, MAX_FILE_BYTES))),
  }),
  operation({
    id: "listDatasets",
    method: "get",
    path: "/v1/datasets",
    summary: "List datasets by name",
    access: "manage",
    query: pageQuerySchema(NAME_CURSOR),
    response: pageSchema(datasetSchema),
    handle: ({ caller, query }) => listDatasets(caller, query),
  }),
  operation({
    id: "getDataset",
    method: "get",
    path: "/v1/datasets/{name}",
    summary: "Read a dataset",
    access: "manage",
    response: datasetSchema,
    handle: ({ caller, params }) => getDataset(caller, params.name),
  }),
  operation({
    id: "updateDataset",
    method: "patch",
    path: "/v1/datasets/{name}",
    summary: "Open a dataset to feedback, or close it",
    access: "manage",
    body: datasetPatchSchema,
    response: datasetSchema,
    handle: ({ caller, params, body }) => updateDataset(caller, params.name, body),
  }),
  operation({
    id: "deleteDataset",
    method: "delete",
    path: "/v1/datasets/{name}",
    summary: "Delete a dataset and its items",
    access: "manage",
    response: deletedSourceSchema,
    handle: async ({ caller, params }) => {
      const held_by = await demoHolders(caller, params.name);
      return { ...(await deleteDataset(caller, params.name)), held_by };
    },
  }),
  operation({
    id: "listItems",
    method: "get",
    path: "/v1/datasets/{name}/items",
    summary: "List a dataset's items in the order they were added",
    access: "manage",
    query: itemQuerySchema,
    response: pageSchema(itemSchema),
    handle: async ({ caller, params, query }) => listItems(caller, await getDataset(caller, params.name), query),
  }),
  operation({
    id: "appendItems",
    method: "post",
    path: "/v1/datasets/{name}/items",
    summary: "Append items",
    description:
      "The body is a file, or JSON: one `{problem, expected, split?, metadata?}`, a list of them, or `{items}`.",
    access: "manage",
    query: appendQuerySchema,
    file: FILE,
    status: 201,
    response: importedSchema,
    otherResponses: PREVIEW,
    handle: async ({ c, caller, params, query }) =>
      importReply(c, await appendFile(caller, params.name, query, await readFile(c.req.raw, MAX_FILE_BYTES))),
  }),
  operation({
    id: "getItem",
    method: "get",
    path: "/v1/datasets/{name}/items/{id}",
    summary: "Read an item",
    access: "manage",
    response: itemSchema,
    handle: async ({ caller, params }) => getItem(caller, await getDataset(caller, params.name), params.id),
  }),
  operation({
    id: "editItem",
    method: "patch",
    path: "/v1/datasets/{name}/items/{id}",
    summary: "Change an item's problem, expected answer or split",
    description: "Evaluations that have begun keep their own copy of the item.",
    access: "manage",
    body: itemPatchSchema,
    response: editedItemSchema,
    handle: async ({ caller, params, body }) => ({
      ...(await editItem(caller, params.name, params.id, body)),
      held_by: await demoHolders(caller, params.name, params.id),
    }),
  }),
  operation({
    id: "deleteItem",
    method: "delete",
    path: "/v1/datasets/{name}/items/{id}",
    summary: "Delete an item",
    access: "manage",
    response: deletedSourceSchema,
    handle: async ({ caller, params }) => {
      const held_by = await demoHolders(caller, params.name, params.id);
      return { ...(await deleteItem(caller, params.name, params.id)), held_by };
    },
  }),
  operation({
    id: "exportDataset",
    method: "get",
    path: "/v1/datasets/{name}/export",
    summary: "Export a dataset's items",
    description: "In CSV, a value that a spreadsheet would run as a formula starts with an apostrophe.",
    access: "manage",
    query: exportQuerySchema,
    otherResponses: {
      200: {
        description: "The file",
        content: Object.fromEntries(Object.values(MEDIA_TYPES).map((type) => [type, { schema: z.string() }])),
      },
    },
    handle: async ({ c, caller, params, query }) => {
      const dataset = await getDataset(caller, params.name);
      return c.body(exportItems(caller, dataset, query), 200, {
        "Content-Type": `${MEDIA_TYPES[query.format]}; charset=utf-8`,
        "Content-Disposition": `attachment; filename="${dataset.name}.${query.format}"`,
      });
    },
  }),
];
