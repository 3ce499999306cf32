// The node, as the gateway relays it to members.

import { Client, type Input, type Json, type Receipt } from "daucus-client";
import { signedIn } from "../account/session";

export const RPC_URL = new URL("/rpc", location.href);

export const node = new Client(RPC_URL);

/** The chain refused a transaction, so nothing was done. The message is the node's, in English. */
export class RefusedError extends Error {
  readonly refusal: Json.Refusal | undefined;
  /** Which action it was, counted from 0. */
  readonly action: number | null;

  constructor({ message, failure }: Receipt) {
    super(message ?? "refused");
    this.refusal = failure?.refusal as Json.Refusal | undefined;
    this.action = failure?.action ?? null;
  }
}

const OF_LIMITS: (Json.Refusal["type"] | undefined)[] = ["cost_too_high", "proceeds_too_low", "market_moved", "redeems_too_little"];

/** Whether a trade was refused for its limit alone. */
export const isStaleQuote = (error: unknown) => error instanceof RefusedError && OF_LIMITS.includes(error.refusal?.type);

/** What the actions would do now, with nothing signed. It throws their refusal. */
export async function rehearse(actions: readonly Input.Action[]): Promise<Receipt> {
  const receipt = (await node.call("tx_simulate", { sender: signedIn().me.address, actions })) as Receipt;
  if (!receipt.success) throw new RefusedError(receipt);
  return receipt;
}
