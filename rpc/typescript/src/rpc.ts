import { HttpRefusalError, RpcError } from "./errors.js";

export interface Event {
  type: string;
  [field: string]: unknown;
}

export interface Receipt {
  height: number;
  index: number;
  transaction: string;
  sender: string | null;
  signers: string[];
  work: number;
  success: boolean;
  code: number | null;
  message: string | null;
  failure: { action: number | null; refusal: { type: string; [field: string]: unknown } } | null;
  events: Event[];
}

export interface CallOptions {
  /** 30 s by default. */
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

/** The wait after so many failures. It is random in part, so that clients do not all return at once. */
export function backoffMs(failures: number): number {
  return Math.min(50 * 2 ** failures, 5_000) * (0.5 + Math.random() / 2);
}

/** Calls any method, once. The reply is taken to be a `T`, unchecked. A number for `options` is its `timeoutMs`. */
export async function call<T>(url: string | URL, method: string, params: object = {}, options: CallOptions | number = {}): Promise<T> {
  const { timeoutMs = 30_000, onStale }: CallOptions = typeof options === "number" ? { timeoutMs: options } : options;
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: request(method, params),
    signal: AbortSignal.timeout(timeoutMs),
  });
  const body = await response.text();
  const staleAt = response.headers.get(STALE_HEADER);
  if (staleAt !== null) onStale?.(Number(staleAt) || 0);
  const isJson = response.headers.get("content-type")?.includes("json");
  const result = isJson && (response.ok || isRpcError(body)) ? readMessage(body).result : undefined;
  if (result === undefined) throw httpFailure(method, response.status);
  return result as T;
}
