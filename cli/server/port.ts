import { once } from "node:events";
import { createServer } from "node:net";
import { reasonOf } from "../reason-of.ts";
import { UserError } from "../user-error.ts";

export const HOST = "127.0.0.1";

/** Fails now, not after a model has been downloaded and loaded. */
export async function assertPortIsFree(port: number): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(port, HOST);
  try {
    await once(probe, "listening");
  } catch (error) {
    const inUse = error instanceof Error && "code" in error && error.code === "EADDRINUSE";
    const cause = inUse ? `Port ${port} is in use` : `Cannot listen on port ${port} (${reasonOf(error)})`;
    throw new UserError(`${cause}. Choose another with --port N, or any free one with --port 0.`);
  }
  await once(probe.close(), "close");
}
