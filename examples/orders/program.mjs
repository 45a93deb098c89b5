// Usage: node program.mjs [FILE]. Prints a program's file whose version holds the made-up orders, or the table in FILE.
import { readFileSync } from "node:fs";
import { ordersCsv } from "./orders.mjs";

const text = process.argv[2] ? readFileSync(process.argv[2], "utf8") : ordersCsv();
const config = {
  cr: { mode: "solutions" },
  roles: { cot: { format: "plain" }, pal: { format: "plain" } },
  task: { documents: [{ id: "orders", text }], document_tokens: 500 },
};
console.log(JSON.stringify({ name: "orders", task: "general", config }, null, 2));
