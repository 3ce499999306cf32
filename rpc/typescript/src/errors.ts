import type { Refusal } from "./generated/json.js";
import type { Signed } from "./transaction.js";

/** The node answered with an error, such as a rejection. A refusal is not one: it comes in a receipt. */
export class RpcError extends Error {
  override name = "RpcError";

  constructor(
    readonly code: number,
    message: string,
    /** The error's name, such as `wrong_nonce`, and its fields. */
    readonly data?: { name?: string; [field: string]: unknown },
  ) {
    super(message);
  }
}

/** The node, or a proxy before it, answered with an HTTP 4xx other than 408 and 429. The same again would not help. */
export class HttpRefusalError extends Error {
  override name = "HttpRefusalError";

  constructor(readonly status: number) {
    super(`the request was refused with HTTP status ${status}; check the address, and the rules of any proxy there`);
  }
}

/** The tries or the time ran out. `cause` is the last failure. */
export class GaveUpError extends Error {
  override name = "GaveUpError";
}

/** The transaction may yet take effect. Submitting `transaction` again is safe; signing anew may pay twice. */
export class UnknownOutcomeError extends GaveUpError {
  override name = "UnknownOutcomeError";

  constructor(
    readonly transaction: Signed,
    cause: unknown,
  ) {
    super(`no receipt came for transaction ${transaction.id}, which may yet take effect`, { cause });
  }
}

/** A trade has no quote, since the ledger would refuse it whatever its limit. */
export class NoQuoteError extends Error {
  override name = "NoQuoteError";

  constructor(readonly refusal: Refusal) {
    super(`the ledger would refuse this: ${JSON.stringify(refusal)}`);
  }
}

/** A block failed a check, so the node that sent it is not to be believed. */
export class BadBlockError extends Error {
  override name = "BadBlockError";

  constructor(
    readonly height: number,
    reason: string,
    options?: ErrorOptions,
  ) {
    super(`block ${height}: ${reason}`, options);
  }
}

/** Why a proof cannot be believed. It is `not_certified` if its header lacks the signatures of the validators in office. */
export type ProofFlaw = "unreadable" | "other_chain" | "not_certified" | "altered" | "incomplete";

/** A proof shows nothing. The message says just where it fails. */
export class BadProofError extends Error {
  override name = "BadProofError";

  constructor(
    readonly flaw: ProofFlaw,
    message: string,
  ) {
    super(message);
  }
}

/** A genesis file cannot be read, so nothing can be checked against it. */
export class BadGenesisError extends Error {
  override name = "BadGenesisError";
}
