import { setTimeout as sleep } from "node:timers/promises";
import { createWebSocketStream, WebSocket } from "ws";
import { BlockChecker, type Block, type Trust } from "./block.js";
import { BadBlockError, GaveUpError } from "./errors.js";
import { backoffMs, httpFailure, isPassing, readMessage, request } from "./rpc.js";

export interface FollowOptions extends Trust {
  /** Ends the following with the signal's reason. */
  signal?: AbortSignal;
  /** How many connections in a row may bring no block. 30 by default; `Infinity` waits out any outage. */
  tries?: number;
  /** A silence this long is taken for a dead connection. Keep it above the chain's heartbeat; 150 s by default. */
  idleMs?: number;
}

const SUBSCRIBE = "chain_subscribeBlocks";
const MAX_REPLY_BYTES = 96 * 1024 * 1024;

/** One connection's blocks, unchecked. */
async function* subscribe(url: URL, from: number, { signal, idleMs = 150_000 }: FollowOptions): AsyncGenerator<Block> {
  const socket = new WebSocket(url, { maxPayload: MAX_REPLY_BYTES, handshakeTimeout: 10_000 });
  socket.once("unexpected-response", (upgrade, { statusCode = 0 }) => upgrade.destroy(httpFailure(SUBSCRIBE, statusCode)));
  // The stream pauses the socket while a message waits, so a slow reader holds the node back, in bounded memory.
  const stream = createWebSocketStream(socket, { readableObjectMode: true, readableHighWaterMark: 1, signal });
  const watch = () => setTimeout(() => stream.destroy(new Error(`the node was silent for ${idleMs} ms`)), idleMs);
  let timer = watch();
  try {
    stream.write(request(SUBSCRIBE, { from, encoding: "both" }));
    for await (const json of stream) {
      // The time that the reader takes is not the node's silence.
      clearTimeout(timer);
      const message = readMessage(String(json));
      if (message.method === "chain_block") {
        if (message.params?.result === undefined) throw new Error("the node ended the subscription");
        yield message.params.result as Block;
      }
      timer = watch();
    }
  } finally {
    clearTimeout(timer);
    stream.destroy();
  }
}

/** Yields each block from the height `from`, checked, with no gap or repeat. Leaving the loop closes the connection. */
export async function* followBlocks(url: string | URL, from: number, options: FollowOptions = {}): AsyncGenerator<Block> {
  const { signal, tries = 30 } = options;
  const address = new URL(url);
  address.protocol = address.protocol.replace("http", "ws");
  const checker = new BlockChecker(from, options);
  let failures = 0;
  for (;;) {
    signal?.throwIfAborted();
    let cause: unknown = new Error("the node closed the connection");
    try {
      for await (const block of subscribe(address, checker.nextHeight, options)) {
        checker.accept(block);
        failures = 0;
        yield block;
      }
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof BadBlockError || !isPassing(error)) throw error;
      cause = error;
    }
    if (++failures >= tries) throw new GaveUpError(`gave up waiting for block ${checker.nextHeight}`, { cause });
    // An abort is thrown at the top of the loop, with its own reason.
    await sleep(backoffMs(failures), undefined, { signal }).catch(() => undefined);
  }
}
