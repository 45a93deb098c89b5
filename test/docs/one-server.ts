// Loaded into every Node that an example starts, so that it connects to the test's server alone.
import { Socket } from "node:net";

const server = new URL(process.env.CAIRN_URL ?? "");
const { connect } = Socket.prototype;

Socket.prototype.connect = function (this: Socket, ...args: unknown[]): Socket {
  // `net.connect` passes its arguments on as one list.
  const [{ host, port }] = args.flat() as [{ host?: string; port?: number | string }];
  if (host === server.hostname && String(port) === server.port) return Reflect.apply(connect, this, args);
  throw new Error(`An example may reach only $CAIRN_URL, not ${host}:${port}.`);
};
