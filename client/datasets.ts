import type {
  Dataset,
  ExportQuery,
  Imported,
  ImportOptions,
  Item,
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

  list(): Promise<Dataset[]> {
    return this.#http.list("/v1/datasets");
  }

  get(name: string): Promise<Dataset> {
    return this.#http.json("GET", route`/v1/datasets/${name}`);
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

  deleteItem(name: string, id: string): Promise<DeletedSource> {
    return this.#http.json("DELETE", route`/v1/datasets/${name}/items/${id}`);
  }

  async export(name: string, query: Partial<ExportQuery> = {}): Promise<Uint8Array> {
    const response = await this.#http.send("GET", withQuery(route`/v1/datasets/${name}/export`, query));
    return new Uint8Array(await response.arrayBuffer());
  }
}
