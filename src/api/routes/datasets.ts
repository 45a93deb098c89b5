import { z } from "zod";
import { NAME_CURSOR, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import { deleteDataset, getDataset, listDatasets } from "../../service/datasets/datasets.ts";
import { exportItems } from "../../service/datasets/export.ts";
import { appendFile, importDataset } from "../../service/datasets/import.ts";
import { deleteItem, getItem, listItems } from "../../service/datasets/items.ts";
import { MAX_FILE_BYTES } from "../../service/datasets/limits.ts";
import {
  datasetSchema,
  exportQuerySchema,
  importedSchema,
  importQuerySchema,
  itemQuerySchema,
  itemSchema,
  readOptionsSchema,
} from "../../service/datasets/schemas.ts";
import { demoHolders } from "../../service/programs/demo-holders.ts";
import { deletedSourceSchema } from "../../service/programs/schemas.ts";
import { readFile } from "../body.ts";
import { type Operation, operation } from "../operation.ts";

const MEDIA_TYPES = { csv: "text/csv", jsonl: "application/x-ndjson" };
const FILE = "CSV, TSV, JSON, JSON Lines or xlsx, up to 20 MB. Its content tells its format.";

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
    handle: async ({ c, caller, query }) => importDataset(caller, query, await readFile(c.req.raw, MAX_FILE_BYTES)),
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
    query: readOptionsSchema,
    file: FILE,
    status: 201,
    response: importedSchema,
    handle: async ({ c, caller, params, query }) =>
      appendFile(caller, params.name, query, await readFile(c.req.raw, MAX_FILE_BYTES)),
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
