// Calls to the gateway that served this page.

/** The gateway's refusal. Its `code` is stable, and its message is in English. */
export class GatewayError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** No answer came. */
export class OfflineError extends Error {}

export const hasStatus = (error: unknown, status: number) => error instanceof GatewayError && error.status === status;

/** Fires `expired` when the gateway no longer knows this browser's session. */
export const sessionEvents = new EventTarget();

const TIMEOUT_MS = 120_000;

async function request(method: string, path: string, body?: object): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: body && { "content-type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((cause: unknown) => {
    throw new OfflineError("the gateway did not answer", { cause });
  });
  if (response.ok) return response;

  // A failed sign-in says nothing of the session that this browser may have.
  const isSignIn = method === "POST" && path === "sessions";
  if (response.status === 401 && !isSignIn) sessionEvents.dispatchEvent(new Event("expired"));
  // A proxy's error page is not JSON.
  const { errors } = (await response.json().catch(() => ({}))) as { errors?: { code: string; message: string }[] };
  throw new GatewayError(response.status, errors?.[0]?.code ?? "", errors?.[0]?.message ?? `HTTP ${response.status}`);
}

const json = async <T>(response: Promise<Response>) => (await (await response).json()) as T;

export const get = <T>(path: string) => json<T>(request("GET", path));
export const post = <T>(path: string, body: object = {}) => json<T>(request("POST", path, body));
export const put = <T>(path: string, body: object) => json<T>(request("PUT", path, body));
export const remove = <T>(path: string) => json<T>(request("DELETE", path));
export const getFile = async (path: string, body?: object) => (await request(body ? "POST" : "GET", path, body)).blob();
