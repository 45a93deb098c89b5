import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked, type Token } from "marked";
import { ROOT } from "../../cli/root.ts";

export const PAGES = globSync(["README.md", "docs/*.md", "examples/*/README.md"], { cwd: ROOT }).sort();

export const readPage = (page: string): string => readFileSync(join(ROOT, page), "utf8");

/** Every token, nested ones too, in the order of the text. */
export function tokensOf(markdown: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens.filter(({ type }) => type !== "space");
}

export interface Script {
  runner: "bash" | "node";
  source: string;
}

const RUNNERS: Record<string, Script["runner"]> = { sh: "bash", bash: "bash", ts: "node", js: "node" };
const NOT_CODE = ["", "json", "jsonc", "mermaid"];
const MARKER = /^<!-- not run: \S.* -->\s*$/;

/** A page's examples. Those that follow each other in one language share a script, and so their variables. */
export function scriptsOf(markdown: string): Script[] {
  const scripts: Script[] = [];
  const tokens = tokensOf(markdown);
  for (const [index, token] of tokens.entries()) {
    if (token.type !== "code" || NOT_CODE.includes(token.lang ?? "")) continue;
    if (MARKER.test(tokens[index - 1]?.raw ?? "")) continue;
    const runner = RUNNERS[token.lang];
    if (!runner) throw new Error(`Nothing runs a block of ${token.lang}. Put <!-- not run: REASON --> above it.`);
    const last = scripts.at(-1);
    if (last?.runner === runner) last.source += `\n${token.text}`;
    else scripts.push({ runner, source: token.text });
  }
  return scripts;
}
