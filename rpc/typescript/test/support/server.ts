import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

/** Serves on a free loopback port until the test ends, and gives the URL. */
export async function listen(t: TestContext, server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A node that is down: it takes each connection, and drops it. */
export function brokenNode(t: TestContext): Promise<string> {
  return listen(t, createServer().on("connection", (socket) => socket.destroy()));
}
