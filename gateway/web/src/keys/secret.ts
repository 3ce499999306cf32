/** What every way of signing in comes down to. It leaves the browser only sealed under a passkey. */
export interface Secret {
  /** The 32 bytes of an ed25519 key, in hexadecimal. */
  seed: string;
  /** Which account is meant, should the key control several. */
  account?: string;
}

export type KeyFlaw =
  | "mistyped_code"
  | "not_a_key_file"
  | "no_secret_in_file"
  | "needs_passphrase"
  | "wrong_passphrase"
  | "no_passkeys"
  | "no_prf"
  | "passkey_not_used"
  | "unknown_passkey"
  | "other_account";

/** Why no secret could be had. */
export class KeyError extends Error {
  constructor(readonly flaw: KeyFlaw) {
    super(flaw);
  }
}
