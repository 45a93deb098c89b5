import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder, writeFiles } from "../process/test-support.ts";
import { cacheFolder, DEFAULT_MODEL, obtainModel, SECOND_CHOICE } from "./cache.ts";
import { hubSource } from "./source.ts";
import { startStandInHub } from "./stand-in-hub.ts";

const FIRST = DEFAULT_MODEL.repository;
const SECOND = SECOND_CHOICE.repository;
const GGUF = "SmolLM3-Q4_K_M.gguf";
const WEIGHTS = Buffer.from(Array.from({ length: 2000 }, (_, index) => index).join());
const ggufs = { "SmolLM3-f16.gguf": Buffer.from("large"), [GGUF]: WEIGHTS };
const safetensors = {
  "README.md": Buffer.from("unused"),
  "config.json": Buffer.from("{}"),
  "model.safetensors": WEIGHTS,
  "tokenizer.json": Buffer.from("[1]"),
  "tokenizer_config.json": Buffer.from("[2]"),
};

async function setUp(repositories) {
  const hub = await startStandInHub(repositories);
  onTestFinished(hub.close);
  const lines = [];
  const cache = {
    folder: temporaryFolder(),
    hub: { endpoint: hub.endpoint },
    watcher: { log: (line) => lines.push(line) },
    importModel: vi.fn(async (_source, files, store) =>
      writeFiles(store, Object.fromEntries(files.map(({ name, path }) => [name, readFileSync(path, "utf8")]))),
    ),
  };
  const ranges = () => hub.requests.filter(({ path }) => path.endsWith(GGUF)).map(({ range }) => range);
  return { hub, cache, lines, ranges };
}

/** Sends `bytes` once, as the start of the file, and refuses every request after that. */
function breakOffAfter(hub, bytes) {
  hub.intercept = (_name, _content, response) => {
    hub.intercept = (_name, _content, later) => Boolean(later.writeHead(503).end());
    return Boolean(response.end(bytes));
  };
}

const weightsOf = ({ store }) => readFileSync(join(store, GGUF));

describe("which model", () => {
  test("the default is fetched once, with its size and progress, and then needs no hub", async () => {
    const { hub, cache, lines } = await setUp({ [FIRST]: ggufs });
    const model = await obtainModel(cache, undefined);
    expect(model.source.model).toBe("smollm3-3b");
    expect(readdirSync(model.store)).toEqual([GGUF]);
    expect(lines).toEqual([`Downloading ${FIRST} (9 kB)`, "  downloaded: 100% of 9 kB"]);
    expect(existsSync(join(dirname(model.store), "download"))).toBe(false);
    await hub.close();
    expect(await obtainModel(cache, undefined)).toEqual(model);
    expect(cache.importModel).toHaveBeenCalledOnce();
  });

  test.each([403, 404])("a %i for the default takes the second choice, which later starts find", async (status) => {
    const { hub, cache, lines } = await setUp({ [FIRST]: status, [SECOND]: safetensors });
    const model = await obtainModel(cache, undefined);
    expect(lines[0]).toMatch(new RegExp(`answered ${status} for ${FIRST}.*second choice, ${SECOND}`));
    expect(readdirSync(model.store).sort()).toEqual(Object.keys(safetensors).slice(1));
    await hub.close();
    expect(await obtainModel(cache, undefined)).toEqual(model);
  });

  test("so does a 403 for the default's file alone", async () => {
    const { hub, cache } = await setUp({ [FIRST]: ggufs, [SECOND]: safetensors });
    hub.intercept = (name, _content, response) => name === GGUF && Boolean(response.writeHead(403).end());
    expect((await obtainModel(cache, undefined)).source).toBe(SECOND_CHOICE);
  });

  test.each([401, 429, 500])("a %i for the default is an error", async (status) => {
    const { cache } = await setUp({ [FIRST]: status, [SECOND]: safetensors });
    await expect(obtainModel(cache, undefined)).rejects.toThrow(`answered ${status}`);
  });

  test("a model that the user named is never replaced, even by one in the cache", async () => {
    const { cache } = await setUp({ [FIRST]: 403, [SECOND]: safetensors });
    await obtainModel(cache, undefined);
    await expect(obtainModel(cache, hubSource(FIRST))).rejects.toThrow(`answered 403 for ${FIRST}`);
  });

  test("the token goes with every request", async () => {
    const { hub, cache } = await setUp({ [FIRST]: ggufs });
    await obtainModel({ ...cache, hub: { ...cache.hub, token: "hf_x" } }, undefined);
    expect(hub.requests.map(({ authorization }) => authorization)).toEqual(["Bearer hf_x", "Bearer hf_x"]);
  });
});

describe("interruptions", () => {
  test("a dropped connection is picked up where it ended", async () => {
    const { hub, cache, ranges } = await setUp({ [FIRST]: ggufs });
    hub.intercept = (_name, content, response) => {
      hub.intercept = undefined;
      response.writeHead(200, { "content-length": content.length }).write(content.subarray(0, 3000));
      // Dropped only once the part has been written, which the progress shows.
      cache.watcher.terminal.write = () => response.destroy();
      return true;
    };
    cache.watcher.terminal = { write: () => {} };
    expect(weightsOf(await obtainModel(cache, undefined))).toEqual(WEIGHTS);
    expect(ranges()).toEqual([undefined, "bytes=3000-"]);
  });

  test.each([
    ["goes on from the part", WEIGHTS.subarray(0, 3000), undefined, ["bytes=3000-"]],
    ["starts over if the part is corrupt", Buffer.alloc(3000), undefined, ["bytes=3000-", undefined]],
    [
      "copes with a hub that ignores the range",
      WEIGHTS.subarray(0, 3000),
      (_name, content, response) => Boolean(response.end(content)),
      ["bytes=3000-"],
    ],
  ])("after a failed download the next start %s", async (_, part, intercept, expected) => {
    const { hub, cache, ranges } = await setUp({ [FIRST]: ggufs });
    breakOffAfter(hub, part);
    await expect(obtainModel(cache, undefined)).rejects.toThrow("answered 503. The next start picks it up again.");
    expect(cache.importModel).not.toHaveBeenCalled();
    Object.assign(hub, { intercept, requests: [] });
    expect(weightsOf(await obtainModel(cache, undefined))).toEqual(WEIGHTS);
    expect(ranges()).toEqual(expected);
  });

  test.each(["model.safetensors", "config.json"])("%s is refused if its checksum is wrong", async (file) => {
    const { hub, cache } = await setUp({ [SECOND]: safetensors });
    hub.intercept = (name, content, response) => name === file && Boolean(response.end(Buffer.alloc(content.length)));
    await expect(obtainModel(cache, SECOND_CHOICE)).rejects.toThrow(
      new RegExp(`${file} .* does not match its checksum`),
    );
    expect(cache.importModel).not.toHaveBeenCalled();
  });

  test("a failed or killed import is never served, and is done again with no second download", async () => {
    const { cache, ranges } = await setUp({ [FIRST]: ggufs });
    cache.importModel.mockImplementationOnce(async (_source, _files, store) => {
      writeFiles(store, { half: "" });
      throw new Error("died");
    });
    await expect(obtainModel(cache, undefined)).rejects.toThrow("died");
    const [, , store] = cache.importModel.mock.calls[0];
    expect(existsSync(store)).toBe(false);
    writeFiles(store, { "left-by-a-kill": "" });
    expect(readdirSync((await obtainModel(cache, undefined)).store)).toEqual([GGUF]);
    expect(ranges()).toHaveLength(1);
  });

  test("a signal ends a stalled download", async () => {
    const { hub, cache } = await setUp({ [FIRST]: ggufs });
    const controller = new AbortController();
    cache.watcher.signal = controller.signal;
    hub.intercept = () => {
      controller.abort(new Error("interrupted"));
      return true;
    };
    await expect(obtainModel(cache, undefined)).rejects.toThrow("interrupted");
  });

  test("two starts at once share one download and one import", async () => {
    const { cache, ranges } = await setUp({ [FIRST]: ggufs });
    const [one, other] = await Promise.all([obtainModel(cache, undefined), obtainModel(cache, undefined)]);
    expect(one).toEqual(other);
    expect(ranges()).toHaveLength(1);
    expect(cache.importModel).toHaveBeenCalledOnce();
  });
});

test("the cache is under XDG_CACHE_HOME, if that is an absolute path", () => {
  expect(cacheFolder({ HOME: "/home/a", XDG_CACHE_HOME: "/big" })).toBe("/big/cairn");
  expect(cacheFolder({ HOME: "/home/a", XDG_CACHE_HOME: "big" })).toBe("/home/a/.cache/cairn");
  expect(cacheFolder({ HOME: "/home/a" })).toBe("/home/a/.cache/cairn");
});
