import { platform } from "#platform";
import { BlockChecker, type Block, type Trust } from "./block.js";
import { BadBlockError, GaveUpError } from "./errors.js";
import { NodeRing, type Nodes } from "./nodes.js";
import { isPassing, readMessage, request } from "./rpc.js";
import { backoffMs, sleep, timerMs } from "./timing.js";

export interface FollowOptions extends Trust {
  /** Ends the following with the signal's reason. */
  signal?: AbortSignal;
  /** How many connections in a row may bring no block. 30 by default; `Infinity` waits out any outage. */
  tries?: number;
  /** A silence this long is taken for a dead connection. Keep it above the chain's heartbeat; 150 s by default. */
  idleMs?: number;
}

/** One connection's blocks, unchecked. */
async function* subscribe(node: URL, from: number, { signal, idleMs = 150_000 }: FollowOptions): AsyncGenerator<Block> {
  const url = new URL(node.href.replace(/^http/, "ws"));
  const closing = new AbortController();
  const close = () => closing.abort();
  const watch = () => setTimeout(() => closing.abort(new Error(`the node was silent for ${idleMs} ms`)), timerMs(idleMs));
  signal?.addEventListener("abort", close);
  let timer = watch();
  try {
    for await (const json of platform.messages(url, request("chain_subscribeBlocks", { from, encoding: "both" }), closing.signal)) {
      // The time that the reader takes is not the node's silence.
      clearTimeout(timer);
      const message = readMessage(json);
      if (message.method === "chain_block") {
        if (message.params?.result === undefined) throw new Error("the node ended the subscription");
        yield message.params.result as Block;
      }
      timer = watch();
    }
  } catch (error) {
    throw closing.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", close);
  }
}

/**
 * Yields each block from the height `from`, checked, with no gap or repeat. Leaving the loop closes the connection.
 *
 * A node that fails goes to the back of the queue. One that refuses, or sends a bad block, is not asked again.
 */
export async function* followBlocks(nodes: Nodes, from: number, options: FollowOptions = {}): AsyncGenerator<Block> {
  const { signal, tries = 30 } = options;
  const queue = NodeRing.of(nodes).inTurn();
  const checker = new BlockChecker(from, options);
  let failures = 0;
  let cause: unknown;
  for (let node = queue.shift(); node; node = queue.shift()) {
    signal?.throwIfAborted();
    try {
      for await (const block of subscribe(node, checker.nextHeight, options)) {
        checker.accept(block);
        failures = 0;
        yield block;
      }
      cause = new Error("the node closed the connection");
    } catch (error) {
      cause = error;
    }
    signal?.throwIfAborted();
    if (cause instanceof BadBlockError || !isPassing(cause)) continue;
    if (++failures >= tries) throw new GaveUpError(`gave up waiting for block ${checker.nextHeight}`, { cause });
    queue.push(node);
    if (failures % queue.length === 0) await sleep(backoffMs(failures / queue.length), signal);
  }
  throw cause;
}
