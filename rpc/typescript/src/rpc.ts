// JSON-RPC over HTTP: one call, and what its failures mean.

import { HttpRefusalError, RpcError } from "./errors.js";
import { NodeRing, withoutCredentials, type Nodes } from "./nodes.js";
import { timerMs } from "./timing.js";

export interface CallOptions {
  /** For each node; 30 s by default. */
  timeoutMs?: number;
  /** Told the node's height whenever a reply says that the chain may have later blocks. A throw fails that try. */
  onStale?: (height: number) => void;
}

interface Message {
  jsonrpc?: string;
  result?: unknown;
  error?: { code: number; message: string; data?: RpcError["data"] };
  method?: string;
  params?: { result?: unknown };
}

const BUSY = 2001;
const STILL_PENDING = 2003;
const TIMED_OUT = 408;
const TOO_MANY = 429;
const STALE_HEADER = "daucus-stale";

export function request(method: string, params: object): string {
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
}

/** Reads a reply or a notification, and throws the error that it carries, if any. */
export function readMessage(json: string): Message {
  const message = JSON.parse(json) as Message;
  if (message.error) throw new RpcError(message.error.code, message.error.message, message.error.data);
  return message;
}

/** A proxy's error page may be JSON too, with an `error` of its own. */
function isRpcError(body: string): boolean {
  try {
    const { jsonrpc, error } = JSON.parse(body) as Message;
    return jsonrpc === "2.0" && typeof error?.code === "number";
  } catch {
    return false;
  }
}

/** What an HTTP reply means when it holds no answer from the node. */
export function httpFailure(method: string, status: number): Error {
  const isFinal = status >= 400 && status < 500 && status !== TIMED_OUT && status !== TOO_MANY;
  return isFinal ? new HttpRefusalError(status) : new Error(`${method} got HTTP ${status} with no JSON-RPC result`);
}

/** Whatever is neither an HTTP refusal nor the node's own answer is a broken connection, and worth another try. */
export function isPassing(error: unknown): boolean {
  if (error instanceof HttpRefusalError) return false;
  return !(error instanceof RpcError) || error.code === BUSY || error.code === STILL_PENDING;
}

interface Reply {
  /** The node's height, if it may lack later blocks. */
  staleAt?: number;
  /** Gives the result, or throws the error. */
  read(): unknown;
}

async function post(node: URL, method: string, params: object, timeoutMs: number): Promise<Reply> {
  const { url, headers } = withoutCredentials(node);
  const response = await fetch(url, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body: request(method, params),
    signal: AbortSignal.timeout(timerMs(timeoutMs)),
  });
  const body = await response.text();
  const staleAt = response.headers.get(STALE_HEADER);
  const isJson = response.headers.get("content-type")?.includes("json");
  return {
    staleAt: staleAt === null ? undefined : Number(staleAt) || 0,
    read() {
      const result = isJson && (response.ok || isRpcError(body)) ? readMessage(body).result : undefined;
      if (result === undefined) throw httpFailure(method, response.status);
      return result;
    },
  };
}

/**
 * Calls any method, and takes the reply to be a `T`, unchecked. A number for `options` is its `timeoutMs`.
 *
 * Each node is asked once at most, until one that is up to date answers. Failing that, a stale answer will do.
 */
export async function call<T>(nodes: Nodes, method: string, params: object = {}, options: CallOptions | number = {}): Promise<T> {
  const { timeoutMs = 30_000, onStale }: CallOptions = typeof options === "number" ? { timeoutMs: options } : options;
  const ring = NodeRing.of(nodes);
  const stale: { height: number; reply: Reply }[] = [];
  const failures: unknown[] = [];
  for (const node of ring.inTurn()) {
    try {
      const reply = await post(node, method, params, timeoutMs);
      if (reply.staleAt !== undefined) {
        stale.push({ height: reply.staleAt, reply });
        continue;
      }
      ring.prefer(node);
      return reply.read() as T;
    } catch (error) {
      if (error instanceof RpcError && !isPassing(error)) throw error;
      failures.push(error);
    }
  }
  const [freshest] = stale.sort((a, b) => b.height - a.height);
  // A refusal is final only if every node gave one.
  if (!freshest) throw failures.findLast(isPassing) ?? failures.at(-1);
  onStale?.(freshest.height);
  return freshest.reply.read() as T;
}
