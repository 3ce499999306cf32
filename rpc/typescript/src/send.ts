import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { GaveUpError, HttpRefusalError, UnknownOutcomeError } from "./errors.js";
import type { Key } from "./key.js";
import { backoffMs, call, isPassing, type CallOptions, type Receipt } from "./rpc.js";
import { signTransaction, type Action, type Signed } from "./transaction.js";

/** The bounds on one request, with its resends. */
export interface Patience extends Pick<CallOptions, "onStale"> {
  /** 10 by default. */
  tries?: number;
  /** A minute by default. */
  timeoutMs?: number;
}

export interface SenderOptions extends Patience {
  /** Needed if the account's keys are several, or have been rotated. */
  account?: string;
  /** Random by default, so that two programs on one account seldom want the same nonce. */
  lane?: number;
}

const SUBMIT = "tx_submitAndWait";
const LANES = 128;
const LIFETIME_MS = 10 * 60_000;
// A node answers `still_pending` after 20 s, so a longer silence is a dead connection.
const TRY_MS = 30_000;

async function persist<T>(url: URL, method: string, params: object, patience: Patience): Promise<T> {
  const { tries = 10, timeoutMs = 60_000, onStale } = patience;
  const deadline = performance.now() + timeoutMs;
  for (let tried = 1; ; tried++) {
    try {
      const left = Math.max(1, Math.ceil(deadline - performance.now()));
      return await call<T>(url, method, params, { timeoutMs: Math.min(left, TRY_MS), onStale });
    } catch (error) {
      // An earlier try may have left the transaction with a node, and a proxy's refusal says nothing of that.
      const mayBeHeld = method === SUBMIT && tried > 1;
      if (!isPassing(error) && !(mayBeHeld && error instanceof HttpRefusalError)) throw error;
      const pause = backoffMs(tried);
      if (tried >= tries || performance.now() + pause >= deadline) {
        throw new GaveUpError(`gave up on ${method} at try ${tried}`, { cause: error });
      }
      await sleep(pause);
    }
  }
}

/** Sends the same bytes until their final receipt comes. A refusal is a receipt with `success: false`. */
export async function submit(url: string | URL, transaction: Signed, patience: Patience = {}): Promise<Receipt> {
  try {
    return await persist<Receipt>(new URL(url), SUBMIT, { transaction: transaction.bytes }, patience);
  } catch (error) {
    throw error instanceof GaveUpError ? new UnknownOutcomeError(transaction, error.cause) : error;
  }
}

/** Signs and sends for one account, in one nonce lane. */
export class Sender {
  readonly account: string;
  readonly lane: number;
  readonly #url: URL;
  readonly #keys: readonly Key[];
  readonly #patience: Patience;
  #last: Promise<unknown> = Promise.resolve();

  constructor(url: string | URL, keys: readonly [Key, ...Key[]], options: SenderOptions = {}) {
    if (keys.length > 1 && options.account === undefined) throw new TypeError("with several keys, name the account");
    this.account = options.account ?? keys[0].address;
    this.lane = options.lane ?? randomInt(LANES);
    this.#url = new URL(url);
    this.#keys = keys;
    this.#patience = options;
  }

  /** Runs the actions, all or none. A `reference` succeeds once for each account, so a rerun cannot pay twice. */
  send(actions: readonly Action[], reference?: string): Promise<Receipt> {
    // Calls take turns, or two of them would sign the same nonce.
    const receipt = this.#last.then(() => this.#sendNow(actions, reference));
    this.#last = receipt.catch(() => undefined);
    return receipt;
  }

  async #sendNow(actions: readonly Action[], reference?: string): Promise<Receipt> {
    const { account, lane } = this;
    type Next = { chain: string; nonce: number; now: string };
    const { chain, nonce, now } = await persist<Next>(this.#url, "tx_getNonce", { account, lane }, this.#patience);
    // The node's clock judges the expiry, and ours may be wrong.
    const expires_at = new Date(Date.parse(now) + LIFETIME_MS);
    const signed = signTransaction({ chain, sender: account, lane, nonce, expires_at, reference, actions }, this.#keys);
    return submit(this.#url, signed, this.#patience);
  }
}
