import type {
  Dataset,
  DatasetPatch,
  ExportQuery,
  Imported,
  ImportOptions,
  ImportPreview,
  Item,
  ItemPatch,
  NewItem,
  ReadOptions,
  SplitOrAll,
} from "../src/service/datasets/schemas.ts";
import type { DeletedSource } from "../src/service/programs/schemas.ts";
import { type Http, route, withQuery } from "./http.ts";

/** A file's bytes, in any format that the server reads, or the items themselves. */
export type Items = Uint8Array | NewItem[];

export class Datasets {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  import(options: ImportOptions, items: Items): Promise<Imported> {
    return this.#http.json("POST", withQuery("/v1/datasets", options), { body: items });
  }

  append(name: string, items: Items, options: ReadOptions = {}): Promise<Imported> {
    return this.#http.json("POST", withQuery(route`/v1/datasets/${name}/items`, options), { body: items });
  }

  /** What `import` would make of the items. Nothing is stored. */
  preview(options: ImportOptions, items: Items): Promise<ImportPreview> {
    return this.#http.json("POST", withQuery("/v1/datasets", { ...options, dry_run: true }), { body: items });
  }

  /** What `append` would make of the items. Nothing is stored. */
  previewAppend(name: string, items: Items, options: ReadOptions = {}): Promise<ImportPreview> {
    const path = withQuery(route`/v1/datasets/${name}/items`, { ...options, dry_run: true });
    return this.#http.json("POST", path, { body: items });
  }

  list(): Promise<Dataset[]> {
    return this.#http.list("/v1/datasets");
  }

  get(name: string): Promise<Dataset> {
    return this.#http.json("GET", route`/v1/datasets/${name}`);
  }

  update(name: string, patch: DatasetPatch): Promise<Dataset> {
    return this.#http.json("PATCH", route`/v1/datasets/${name}`, { body: patch });
  }

  delete(name: string): Promise<DeletedSource> {
    return this.#http.json("DELETE", route`/v1/datasets/${name}`);
  }

  /** A split's items in the order they were added: all of them, or the first `count`. */
  items(name: string, split: SplitOrAll = "all", count = Number.POSITIVE_INFINITY): Promise<Item[]> {
    return this.#http.list(route`/v1/datasets/${name}/items`, { split }, { count, pageSize: 1_000 });
  }

  getItem(name: string, id: string): Promise<Item> {
    return this.#http.json("GET", route`/v1/datasets/${name}/items/${id}`);
  }

  editItem(name: string, id: string, patch: ItemPatch): Promise<Item & Pick<DeletedSource, "held_by">> {
    return this.#http.json("PATCH", route`/v1/datasets/${name}/items/${id}`, { body: patch });
  }

  deleteItem(name: string, id: string): Promise<DeletedSource> {
    return this.#http.json("DELETE", route`/v1/datasets/${name}/items/${id}`);
  }

  async export(name: string, query: Partial<ExportQuery> = {}): Promise<Uint8Array> {
    const response = await this.#http.send("GET", withQuery(route`/v1/datasets/${name}/export`, query));
    return new Uint8Array(await response.arrayBuffer());
  }
}
