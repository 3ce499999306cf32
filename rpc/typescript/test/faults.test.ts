// What a healthy node cannot be made to do, played by a stand-in.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test, type TestContext } from "node:test";
import { hex } from "@scure/base";
import { WebSocketServer, type WebSocket } from "ws";
import { hash, merkleRoot } from "../src/hash.js";
import { call, Client, encode, followBlocks, Key, Sender, submit, type Block } from "../src/index.js";
import { brokenNode, listen } from "./support/server.js";

const transaction = { id: "aa", bytes: "bb" };
const limit = { timeout: 60_000 };

const asJson = { "content-type": "application/json" };

/** A whole HTTP reply, such as a proxy's. */
const http = (status: number, body = "no", headers = {}) => new Response(body, { status, headers });

/** Answers each request with the next step: an error's code, a fault, a whole reply or a result. */
async function scripted(t: TestContext, steps: (number | "drop" | "hang" | Response | object)[]) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    requests.push(await text(request));
    const step = steps.shift();
    if (step === "hang") return;
    if (step === "drop") return response.destroy();
    if (step instanceof Response) return response.writeHead(step.status, Object.fromEntries(step.headers)).end(await step.text());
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

test("an HTTP refusal is final, whatever a proxy puts in its body", limit, async (t) => {
  const bodies = ["<html>", "null", '{"error":"no"}', '{"error":{"code":403,"message":"no"}}', '{"result":1}'];
  for (const reply of [http(400), http(401), http(404), http(413), http(499), ...bodies.map((body) => http(403, body, asJson))]) {
    const { url, requests } = await scripted(t, [reply]);
    await assert.rejects(submit(url, transaction, { tries: 2 }), { name: "HttpRefusalError", status: reply.status });
    assert.equal(requests.length, 1);
  }
});

test("408, 429 and 5xx are worth another try", limit, async (t) => {
  for (const reply of [http(408), http(429), http(500), http(429, '{"error":"no"}', asJson), http(504, '{"error":{"code":504}}', asJson)]) {
    const { url } = await scripted(t, [reply, { success: true }]);
    assert.deepEqual(await submit(url, transaction), { success: true });
  }
});

test("a JSON-RPC error is one under any HTTP status", limit, async (t) => {
  const error = (code: number) => JSON.stringify({ jsonrpc: "2.0", id: null, error: { code, message: "no" } });
  const { url } = await scripted(t, [http(413, error(-32007), asJson), http(503, error(2001), asJson)]);
  await assert.rejects(submit(url, transaction), { name: "RpcError", code: -32007 });
  await assert.rejects(call(url, "chain_status"), { name: "RpcError", code: 2001 });
});

test("an HTTP refusal settles nothing once a node may hold the transaction", limit, async (t) => {
  for (const first of [2001, 2003, "drop" as const, http(504)]) {
    const { url } = await scripted(t, [first, http(403), http(403)]);
    await assert.rejects(submit(url, transaction, { tries: 3 }), { name: "UnknownOutcomeError", transaction });
  }
  const { url } = await scripted(t, [2003, http(403), { success: true }]);
  assert.deepEqual(await submit(url, transaction), { success: true });
});

const key = new Key("01".repeat(32));
const next = { chain: "00".repeat(32), nonce: 0, now: "2026-01-01T00:00:00.000Z" };
const payment = { type: "transfer", to: key.address, symbol: "USDC", amount: 1n } as const;

test("a failure to get the nonce leaves no transaction in doubt", limit, async (t) => {
  for (const steps of [[2001, http(401)], [2001, next, http(401)]]) {
    const { url } = await scripted(t, steps);
    await assert.rejects(new Sender(url, [key], { tries: 3 }).send([payment]), { name: "HttpRefusalError", status: 401 });
  }
});

const stale = (height: number, message: object) => http(200, JSON.stringify(message), { ...asJson, "daucus-stale": height });

test("onStale hears of each reply from a node that may be out of date", limit, async (t) => {
  const heights: number[] = [];
  const onStale = (height: number) => heights.push(height);
  const { url } = await scripted(t, [
    { fresh: true },
    stale(5, { result: "unwatched" }),
    stale(0, { result: "old" }),
    stale(7, { result: next }),
    stale(8, { error: { code: 1006, message: "no" } }),
  ]);
  assert.deepEqual(await call(url, "chain_status", {}, { onStale }), { fresh: true });
  assert.equal(await call(url, "chain_status"), "unwatched");
  assert.equal(await call(url, "chain_status", {}, { onStale }), "old");
  await assert.rejects(new Sender(url, [key], { onStale }).send([payment]), { name: "RpcError", code: 1006 });
  assert.deepEqual(heights, [0, 7, 8]);
});

test("an onStale that throws fails the try, and leaves a transaction's outcome unknown", limit, async (t) => {
  const cause = new Error("too old");
  const onStale = () => assert.fail(cause);
  const { url } = await scripted(t, [stale(1, { result: "old" }), stale(1, { result: { success: true } })]);
  await assert.rejects(call(url, "chain_status", {}, { onStale }), cause);
  await assert.rejects(submit(url, transaction, { tries: 1, onStale }), { name: "UnknownOutcomeError", cause });
});

test("a call takes its time limit alone, or among its options", { timeout: 10_000 }, async (t) => {
  const { url } = await scripted(t, ["hang", "hang"]);
  for (const options of [50, { timeoutMs: 50 }]) await assert.rejects(call(url, "chain_status", {}, options), { name: "TimeoutError" });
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
  const encoded = encode("Header", header);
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

test("an HTTP refusal ends the following, and a 429 or a 502 does not", limit, async (t) => {
  const { url, requests } = await scripted(t, [http(429), http(502), http(401)]);
  await assert.rejects(followBlocks(url, 0, { tries: 4, idleMs: 2_000 }).next(), { name: "HttpRefusalError", status: 401 });
  assert.equal(requests.length, 3);
});

test("a time limit too long for a timer is no limit", limit, async (t) => {
  const url = await publisher(t, (socket) => setTimeout(() => notify(socket, 0), 20));
  const blocks = followBlocks(url, 0, { idleMs: Infinity, tries: 1 });
  assert.equal((await blocks.next()).value.height, 0);
  await blocks.return(undefined);
  assert.deepEqual(await call((await scripted(t, [{ up: true }])).url, "chain_status", {}, Infinity), { up: true });
});

test("a URL's user name and password are sent as a header", limit, async (t) => {
  const heard: unknown[] = [];
  const server = createServer((request, response) => {
    heard.push(request.headers.authorization);
    response.writeHead(401).end();
  });
  const url = (await listen(t, server)).replace("//", "//shop:p%40ss,ã%@");
  await assert.rejects(submit(url, transaction), { name: "HttpRefusalError" });
  await assert.rejects(followBlocks(url, 0).next(), { name: "HttpRefusalError" });
  assert.deepEqual(heard, Array(2).fill(`Basic ${Buffer.from("shop:p@ss,ã%").toString("base64")}`));
});

test("a call passes over a node that is down, busy, refusing, silent or stale, and keeps to the next", limit, async (t) => {
  for (const trouble of ["drop", 2001, http(403), "hang", stale(1, { result: "old" })] as const) {
    const first = await scripted(t, [trouble]);
    const second = await scripted(t, [{ height: 1 }, { height: 2 }]);
    const client = new Client(`${first.url}, ${second.url}`, { timeoutMs: 2_000, onStale: () => assert.fail("stale") });
    assert.deepEqual([await client.call("chain_status"), await client.call("chain_status")], [{ height: 1 }, { height: 2 }]);
    assert.equal(first.requests.length, 1);
  }
});

test("a node's error is final, and the freshest of stale answers will do", limit, async (t) => {
  const first = await scripted(t, [-32602, stale(4, { result: "newer" })]);
  const second = await scripted(t, [stale(3, { result: "older" })]);
  await assert.rejects(call([first.url, second.url], "chain_status"), { code: -32602 });
  assert.equal(await call([first.url, second.url], "chain_status"), "newer");
});

test("the same bytes go to the next node, in time, if one fails", limit, async (t) => {
  for (const trouble of ["drop", "hang", 2003, http(403)] as const) {
    const first = await scripted(t, [next, trouble]);
    const second = await scripted(t, [{ success: true }]);
    assert.deepEqual(await new Sender([first.url, second.url], [key], { timeoutMs: 4_000 }).send([payment]), { success: true });
    assert.deepEqual(second.requests, first.requests.slice(1));
  }
});

test("one node's rejection settles nothing while another may hold the transaction", limit, async (t) => {
  const urlsOf = async (...scripts: Parameters<typeof scripted>[1][]) => Promise.all(scripts.map(async (steps) => (await scripted(t, steps)).url));
  await assert.rejects(submit(await urlsOf(["drop", "drop"], [1009, 1009]), transaction, { tries: 2 }), { name: "UnknownOutcomeError" });
  await assert.rejects(submit(await urlsOf(["drop", 1009], [1009]), transaction), { name: "RpcError", code: 1009 });
  await assert.rejects(submit(await urlsOf([http(403)], [http(401)]), transaction), { name: "HttpRefusalError" });
});

test("following moves on from a node that is down, refuses or lies", limit, async (t) => {
  const refusing = await scripted(t, [http(403)]);
  const lying = await publisher(t, (socket) => notify(socket, 0, 2));
  const honest = await publisher(t, (socket, from) => {
    notify(socket, from);
    socket.close();
  });
  const heights = [];
  for await (const { height } of followBlocks([await brokenNode(t), refusing.url, lying, honest], 0)) if (heights.push(height) === 4) break;
  assert.deepEqual([heights, refusing.requests.length], [[0, 1, 2, 3], 1]);
});
