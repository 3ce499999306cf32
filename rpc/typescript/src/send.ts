import { GaveUpError, HttpRefusalError, UnknownOutcomeError } from "./errors.js";
import type { Action } from "./generated/input.js";
import type { NextNonce } from "./generated/json.js";
import { addressOf, type Signer } from "./key.js";
import { NodeRing, type Nodes } from "./nodes.js";
import type { Receipt } from "./receipt.js";
import { call, isPassing, type CallOptions } from "./rpc.js";
import { backoffMs, sleep } from "./timing.js";
import { signTransactionWith, type Signed } from "./transaction.js";

/** The bounds on one request, with its resends. */
export interface Patience extends Pick<CallOptions, "onStale"> {
  /** For each node; 10 by default. */
  tries?: number;
  /** In all; a minute by default. */
  timeoutMs?: number;
}

export interface SenderOptions extends Patience {
  /** Needed if the account's keys are several, or have been rotated. */
  account?: string;
  /** Random by default, so that two programs on one account seldom want the same nonce. */
  lane?: number;
}

const GET_NONCE = "tx_getNonce";
const SUBMIT = "tx_submitAndWait";
const LANES = 128;
const LIFETIME_MS = 10 * 60_000;
// A node answers `still_pending` after 20 s, so a longer silence is a dead connection.
const TRY_MS = 30_000;

/** Runs rounds of tries, each of which may ask every node, until one gives a result or a final error. */
async function persist<T>(
  ring: NodeRing,
  method: string,
  patience: Patience,
  round: (options: CallOptions) => Promise<T>,
  isFinal: (error: unknown) => boolean,
): Promise<T> {
  const { tries = 10, timeoutMs = 60_000, onStale } = patience;
  const deadline = performance.now() + timeoutMs;
  for (let tried = 1; ; tried++) {
    try {
      // A node that hangs must leave time for the others.
      const share = Math.max(1, (deadline - performance.now()) / ring.size);
      return await round({ timeoutMs: Math.min(share, TRY_MS), onStale });
    } catch (error) {
      if (isFinal(error)) throw error;
      const pause = backoffMs(tried);
      if (tried >= tries || performance.now() + pause >= deadline) {
        throw new GaveUpError(`gave up on ${method} at try ${tried}`, { cause: error });
      }
      await sleep(pause);
    }
  }
}

/** Whether the connection was refused, so that nothing was sent. Only Node tells. */
function wasNeverSent(error: unknown): boolean {
  return error instanceof TypeError && (error.cause as { code?: string } | undefined)?.code === "ECONNREFUSED";
}

/** Sends the same bytes until their final receipt comes. A refusal is a receipt with `success: false`. */
export async function submit(nodes: Nodes, transaction: Signed, patience: Patience = {}): Promise<Receipt> {
  const ring = NodeRing.of(nodes);
  /** The nodes that may hold the transaction. What another node or a proxy says of it settles nothing. */
  const holders = new Set<URL>();
  let verdict: unknown;

  async function round(options: CallOptions): Promise<Receipt> {
    const failures: unknown[] = [];
    for (const node of ring.inTurn()) {
      try {
        const receipt = await call<Receipt>(node, SUBMIT, { transaction: transaction.bytes }, options);
        ring.prefer(node);
        return receipt;
      } catch (error) {
        failures.push(error);
        if (isPassing(error)) {
          if (!wasNeverSent(error)) holders.add(node);
        } else if (!(error instanceof HttpRefusalError)) {
          holders.delete(node);
          if (holders.size === 0) throw (verdict = error);
        }
      }
    }
    if (holders.size === 0 && !failures.some(isPassing)) verdict = failures.at(-1);
    throw failures.at(-1);
  }

  try {
    return await persist(ring, SUBMIT, patience, round, (error) => error === verdict);
  } catch (error) {
    throw error instanceof GaveUpError ? new UnknownOutcomeError(transaction, error.cause) : error;
  }
}

/** Signs and sends for one account, in one nonce lane. */
export class Sender {
  readonly account: string;
  readonly lane: number;
  readonly #ring: NodeRing;
  readonly #signers: readonly Signer[];
  readonly #patience: Patience;
  #last: Promise<unknown> = Promise.resolve();

  constructor(nodes: Nodes, signers: readonly [Signer, ...Signer[]], options: SenderOptions = {}) {
    if (signers.length > 1 && options.account === undefined) throw new TypeError("with several keys, name the account");
    this.account = options.account ?? addressOf([signers[0].publicKey]);
    this.lane = options.lane ?? Math.floor(Math.random() * LANES);
    this.#ring = NodeRing.of(nodes);
    this.#signers = signers;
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
    const ask = (options: CallOptions) => call<NextNonce>(this.#ring, GET_NONCE, { account, lane }, options);
    const { chain, nonce, now } = await persist(this.#ring, GET_NONCE, this.#patience, ask, (error) => !isPassing(error));
    // The node's clock judges the expiry, and ours may be wrong.
    const expires_at = new Date(Date.parse(now) + LIFETIME_MS);
    const signed = await signTransactionWith({ chain, sender: account, lane, nonce, expires_at, reference, actions }, this.#signers);
    return submit(this.#ring, signed, this.#patience);
  }
}
