import type { SandboxLimit } from "../../src/engine/domain/sandbox.ts";

/** Programs that never end by themselves, and the limit that must stop each. */
export const RUNAWAYS: [source: string, limit: SandboxLimit][] = [
  ["let a = 7n ** 100000n; for (;;) a * a", "work"],
  ["let a = 7n ** 100000n; for (;;) a.toString()", "work"],
  ["/(a+)+$/.test('a'.repeat(50) + 'b')", "work"],
  ["const a = new Uint8Array(1e7); for (;;) a.copyWithin(1, 0)", "work"],
  ["for (;;) console.log()", "work"],
  ["throw { toString() { for (;;); } }", "work"],
  ["try { new ArrayBuffer(1e9) } catch {}", "memory"],
  ["let s = 'x'; try { for (;;) s += s } catch {}", "memory"],
  ["try { 1n << 10n ** 7n } catch {}", "memory"],
  ["function f() { Promise.resolve().then(f) } f()", "memory"],
  ["function f() { f() } try { f() } catch {}", "stack"],
  ["try { JSON.parse('['.repeat(1e6)) } catch {}", "stack"],
  ["try { eval('('.repeat(1e5)) } catch {}", "stack"],
  ["try { Date.now() } catch {}", "clock"],
];
