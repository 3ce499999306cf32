import { hex } from "@scure/base";
import type { Schema } from "borsh";
import { bytesOf, encode, listOf, optional, text, u64, u8 } from "./encoding.js";
import { hash } from "./hash.js";
import { decodeAddress, type Key } from "./key.js";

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

/** A transaction's id and its encoding, both in hexadecimal. */
export interface Signed {
  id: string;
  bytes: string;
}

// Variant numbers have gaps and the borsh package numbers by position, so they are written as plain bytes.
const ACTIONS = { transfer: 19, buy: 25, retire: 27 };
const PURPOSES = { voluntary: 1, compliance: 2, contribution: 3 };

const DEDICATION: Schema = {
  struct: {
    beneficiary: "string",
    identifier: { option: "string" },
    purpose: "u8",
    country: { option: bytesOf(2) },
    period: { option: { struct: { from: "u64", until: "u64" } } },
    note: { option: "string" },
  },
};
const ORDER: Schema = { struct: { offer: "u64", amount: "u64" } };
const RETIRE_ON_PURCHASE: Schema = { struct: { amount: { option: "u64" }, dedication: DEDICATION } };
const KEY_SIGNATURE: Schema = { struct: { key: bytesOf(32), signature: bytesOf(64) } };

function country(code: string): Uint8Array {
  if (!/^[A-Z]{2}$/.test(code)) throw new RangeError(`"${code}" is not a country's two capitals`);
  return Buffer.from(code);
}

function dedication(value: Dedication) {
  return {
    beneficiary: text(value.beneficiary),
    identifier: optional(value.identifier, text),
    purpose: PURPOSES[value.purpose],
    country: optional(value.country, country),
    period: optional(value.period, ({ from, until }) => ({ from: u64(from.getTime()), until: u64(until.getTime()) })),
    note: optional(value.note, text),
  };
}

function encodeAction(action: Action): Uint8Array {
  const number = ["u8", ACTIONS[action.type]] as const;
  if (action.type === "buy") {
    const orders = action.orders.map(({ offer, amount }) => ({ offer: u64(offer), amount: u64(amount) }));
    const retire = optional(action.retire, (retire) => ({
      amount: optional(retire.amount, u64),
      dedication: dedication(retire.dedication),
    }));
    return encode(number, [listOf(ORDER), orders], ["u64", u64(action.max_cost)], [{ option: RETIRE_ON_PURCHASE }, retire]);
  }
  const credits = [
    ["string", text(action.symbol)],
    ["u64", u64(action.amount)],
    [listOf("u64"), (action.certificates ?? []).map(u64)],
  ] as const;
  return action.type === "transfer"
    ? encode(number, [bytesOf(20), decodeAddress(action.to)], ...credits)
    : encode(number, ...credits, [DEDICATION, dedication(action.dedication)]);
}

export function encodeBody(body: Body): Uint8Array {
  const head = encode(
    [bytesOf(32), hex.decode(body.chain)],
    [bytesOf(20), decodeAddress(body.sender)],
    ["u8", u8(body.lane)],
    ["u64", u64(body.nonce)],
    ["u64", u64(body.expires_at.getTime())],
    [{ option: "string" }, optional(body.reference, text)],
    ["u32", body.actions.length],
  );
  return Buffer.concat([head, ...body.actions.map(encodeAction)]);
}

/** Signs with each of the keys, which may come in any order. */
export function signTransaction(body: Body, keys: readonly Key[]): Signed {
  const encoded = encodeBody(body);
  const id = hash("transaction", encoded);
  const signatures = keys
    .map((key) => ({ key: hex.decode(key.publicKey), signature: key.sign(id) }))
    .sort((a, b) => Buffer.compare(a.key, b.key));
  return { id: hex.encode(id), bytes: hex.encode(Buffer.concat([encoded, encode([listOf(KEY_SIGNATURE), signatures])])) };
}
