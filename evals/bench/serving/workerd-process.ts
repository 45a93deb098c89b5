import { readdirSync, readFileSync } from "node:fs";

const TICK_MS = 10;

/** What Linux counts for the one workerd that this process has started. That includes D1 and every object. */
export function workerdProcess(): { residentBytes(): number; cpuMs(): number } {
  if (process.platform !== "linux") throw new Error("This benchmark reads /proc, and so needs Linux.");
  const read = (path: string): string => readFileSync(`/proc/${path}`, "utf8");
  const children = readdirSync("/proc/self/task").flatMap((task) => read(`self/task/${task}/children`).split(" "));
  const id = children.findLast((child) => child !== "" && read(`${child}/comm`).startsWith("workerd"));
  if (!id) throw new Error("No workerd is running.");
  return {
    residentBytes: () => Number(/VmRSS:\s*(\d+)/.exec(read(`${id}/status`))?.[1]) * 1024,
    cpuMs() {
      const [user, system] = read(`${id}/stat`).split(" ").slice(13, 15);
      return (Number(user) + Number(system)) * TICK_MS;
    },
  };
}
