// What a healthy node cannot be made to do, played by a stand-in.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test, type TestContext } from "node:test";
import { hex } from "@scure/base";
import { WebSocketServer, type WebSocket } from "ws";
import { encodeHeader } from "../src/block.js";
import { hash, merkleRoot } from "../src/hash.js";
import { followBlocks, submit, type Block } from "../src/index.js";

const transaction = { id: "aa", bytes: "bb" };
const limit = { timeout: 60_000 };

async function listen(t: TestContext, server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Answers each request with the next step: an error's code, a fault or a result. */
async function scripted(t: TestContext, steps: (number | "drop" | "hang" | object)[]) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    requests.push(await text(request));
    const step = steps.shift();
    if (step === "hang") return;
    if (step === "drop") return response.destroy();
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(typeof step === "number" ? { error: { code: step, message: "no" } } : { result: step }));
  });
  return { url: await listen(t, server), requests };
}

test("the same bytes are resent on busy, still_pending and a broken connection", limit, async (t) => {
  const { url, requests } = await scripted(t, [2001, 2003, "drop", { success: true }]);
  assert.deepEqual(await submit(url, transaction), { success: true });
  assert.deepEqual([requests.length, new Set(requests).size], [4, 1]);
});

test("a rejection is not resent", limit, async (t) => {
  const { url, requests } = await scripted(t, [1009]);
  await assert.rejects(submit(url, transaction), { name: "RpcError", code: 1009 });
  assert.equal(requests.length, 1);
});

test("resending is bounded in count and in time", limit, async (t) => {
  const { url, requests } = await scripted(t, [2001, 2001, "hang"]);
  await assert.rejects(submit(url, transaction, { tries: 2 }), { name: "UnknownOutcomeError", transaction });
  assert.equal(requests.length, 2);
  await assert.rejects(submit(url, transaction, { tries: Infinity, timeoutMs: 100 }), { name: "UnknownOutcomeError" });
});

/** An unsigned, empty block, on a chain of such. */
function blockAt(height: number): Block {
  const [zero, empty] = ["00".repeat(32), hex.encode(merkleRoot([]))];
  const header = {
    protocol: 1,
    chain: zero,
    height,
    time: "2026-01-01T00:00:00.000Z",
    parent: height === 0 ? zero : blockAt(height - 1).hash,
    proposer: zero,
    transactions_root: empty,
    receipts_root: empty,
    state_root: zero,
    validators: zero,
    next_validators: zero,
  };
  const encoded = encodeHeader(header);
  const bytes = { header: hex.encode(encoded), transactions: [], receipts: [], commit: { round: 0, signatures: [] } };
  return { height, hash: hex.encode(hash("header", encoded)), header, transactions: [], receipts: [], bytes };
}

function notify(socket: WebSocket, ...heights: number[]): void {
  for (const height of heights) socket.send(JSON.stringify({ method: "chain_block", params: { result: blockAt(height) } }));
}

function publisher(t: TestContext, serve: (socket: WebSocket, from: number) => void): Promise<string> {
  const server = createServer();
  new WebSocketServer({ server }).on("connection", (socket) =>
    socket.once("message", (json) => serve(socket, (JSON.parse(String(json)) as { params: { from: number } }).params.from)),
  );
  return listen(t, server);
}

test("following resumes at the next height after a close, a cut and a silence", limit, async (t) => {
  const url = await publisher(t, (socket, from) => {
    notify(socket, from, from + 1);
    if (from === 0) socket.close();
    if (from === 2) socket.ping(undefined, undefined, () => socket.terminate());
  });
  const heights = [];
  for await (const { height } of followBlocks(url, 0, { idleMs: 200 })) if (heights.push(height) === 8) break;
  assert.deepEqual(heights, [0, 1, 2, 3, 4, 5, 6, 7]);
});

test("a gap or a repeat ends the following", limit, async (t) => {
  for (const second of [0, 2]) {
    const blocks = followBlocks(await publisher(t, (socket) => notify(socket, 0, second)), 0);
    await blocks.next();
    await assert.rejects(blocks.next(), { name: "BadBlockError", height: 1 });
  }
});

test("following ends when its tries run out, or on a signal", limit, async (t) => {
  const closing = await publisher(t, (socket) => socket.close());
  await assert.rejects(followBlocks(closing, 0, { tries: 2 }).next(), { name: "GaveUpError" });
  const stop = new AbortController();
  const silent = await publisher(t, () => stop.abort(new Error("enough")));
  await assert.rejects(followBlocks(silent, 0, { signal: stop.signal }).next(), /enough/);
});
