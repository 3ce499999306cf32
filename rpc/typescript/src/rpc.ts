import { RpcError } from "./errors.js";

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

interface Message {
  result?: unknown;
  error?: { code: number; message: string; data?: RpcError["data"] };
  method?: string;
  params?: { result?: unknown };
}

const BUSY = 2001;
const STILL_PENDING = 2003;

export function request(method: string, params: object): string {
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
}

/** Reads a reply or a notification, and throws the error that it carries, if any. */
export function readMessage(json: string): Message {
  const message = JSON.parse(json) as Message;
  if (message.error) throw new RpcError(message.error.code, message.error.message, message.error.data);
  return message;
}

/** Whatever is not the node's own answer is a broken connection, and worth another try. */
export function isPassing(error: unknown): boolean {
  return !(error instanceof RpcError) || error.code === BUSY || error.code === STILL_PENDING;
}

/** The wait after so many failures. It is random in part, so that clients do not all return at once. */
export function backoffMs(failures: number): number {
  return Math.min(50 * 2 ** failures, 5_000) * (0.5 + Math.random() / 2);
}

/** Calls any method, once. The reply is taken to be a `T`, unchecked. */
export async function call<T>(url: string | URL, method: string, params: object = {}, timeoutMs = 30_000): Promise<T> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: request(method, params),
    signal: AbortSignal.timeout(timeoutMs),
  });
  const body = await response.text();
  const isJson = response.headers.get("content-type")?.includes("json");
  const result = isJson ? readMessage(body).result : undefined;
  if (result === undefined) throw new Error(`${method} got HTTP ${response.status} with no JSON-RPC result`);
  return result as T;
}
