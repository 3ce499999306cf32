import { readFile } from "node:fs/promises";
import { createWebSocketStream, WebSocket } from "ws";
import { withoutCredentials } from "../nodes.js";
import { httpFailure } from "../rpc.js";
import type { Platform } from "./platform.js";

const MAX_REPLY_BYTES = 96 * 1024 * 1024;

export const platform: Platform = {
  readFile: (path) => readFile(path, "utf8"),

  async *messages(node, request, signal) {
    const { url, headers } = withoutCredentials(node);
    const socket = new WebSocket(url, { headers, maxPayload: MAX_REPLY_BYTES, handshakeTimeout: 10_000 });
    socket.once("unexpected-response", (upgrade, { statusCode = 0 }) => upgrade.destroy(httpFailure("the WebSocket", statusCode)));
    // The stream pauses the socket while a message waits, so a slow reader holds the node back, in bounded memory.
    const stream = createWebSocketStream(socket, { readableObjectMode: true, readableHighWaterMark: 1, signal });
    try {
      stream.write(request);
      for await (const message of stream) yield String(message);
    } finally {
      stream.destroy();
    }
  },
};
