// A buyer's three actions, with `bigint` amounts and `Date`s alone. Programs written for release 0.1.0 read these
// types as well as write them, so they never widen. `Input.Action` and `Input.Body` take every action.

export interface Dedication {
  beneficiary: string;
  identifier?: string | null;
  purpose: "voluntary" | "compliance" | "contribution";
  /** Two capitals, such as `BR`. */
  country?: string | null;
  period?: { from: Date; until: Date } | null;
  note?: string | null;
}

/** Amounts are millionths, from `parseAmount`. With no `certificates`, the oldest credits go first. */
export type Action =
  | {
      type: "buy";
      orders: readonly { offer: number; amount: bigint }[];
      max_cost: bigint;
      /** With no `amount`, all that is bought is retired. */
      retire?: { amount?: bigint | null; dedication: Dedication } | null;
    }
  | { type: "transfer"; to: string; symbol: string; amount: bigint; certificates?: readonly number[] }
  | { type: "retire"; symbol: string; amount: bigint; certificates?: readonly number[]; dedication: Dedication };

export interface Body {
  chain: string;
  sender: string;
  lane: number;
  nonce: number;
  expires_at: Date;
  reference?: string | null;
  actions: readonly Action[];
}
