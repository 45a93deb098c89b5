import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import GithubSlugger from "github-slugger";
import { expect, test } from "vitest";
import { ROOT } from "../../cli/root.ts";
import { PAGES, readPage, tokensOf } from "./pages.ts";

function anchorsOf(page: string): string[] {
  const slugger = new GithubSlugger();
  return tokensOf(readPage(page)).flatMap((token) => (token.type === "heading" ? [slugger.slug(token.text)] : []));
}

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split("#").map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(ROOT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

function brokenLinks(page: string, markdown = readPage(page)): string[] {
  return tokensOf(markdown)
    .flatMap((token): string[] => (token.type === "link" || token.type === "image" ? [token.href] : []))
    .filter((link) => !URL.canParse(link) && !resolves(page, link));
}

test.each(PAGES)("every relative link of %s resolves", (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

test("a missing file or anchor is found, in a table too", () => {
  const markdown = "[a](absent.md) [b](#keys) [c](runs.md#starting)\n\n| page |\n| --- |\n| [d](runs.md#absent) |";
  expect(brokenLinks("docs/api.md", markdown)).toEqual(["absent.md", "runs.md#absent"]);
});
