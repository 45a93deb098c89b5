import { expect, test } from "vitest";
import { printable } from "./output.ts";

test("control characters never reach the terminal, and other text is kept", () => {
  expect(printable("a\u001b[2J\u009b\rb\r\n\tc × 7")).toBe("a\uFFFD[2J\uFFFD\uFFFDb\n\tc × 7");
});
