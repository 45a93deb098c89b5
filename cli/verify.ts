import { type ReceiptReport, verifyReceipt as verifyWith } from "../src/engine/receipts/verify.ts";
import { sandbox } from "./sandbox.ts";

export { type Receipt, UnreadableReceipt } from "../src/engine/receipts/receipt.ts";
export type { ReceiptReport };

/** Repeats every check of a receipt, in Node. Throws `UnreadableReceipt`. */
export function verifyReceipt(receipt: unknown): ReceiptReport {
  return verifyWith(receipt, sandbox);
}
