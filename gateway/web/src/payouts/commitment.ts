// Bank details stay at the gateway, and the chain gets their salted hash. The payee's page makes it and the treasurer's
// page makes it again, so details that were swapped in between do not match.

import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { hex } from "@scure/base";

export interface BankDetails {
  holder: string;
  bank: string;
  /** A Pix key, an IBAN or an account's number. */
  number: string;
  salt: string;
}

const PREFIX = "sha256:";

export const isCommitment = (destination: string) => destination.startsWith(PREFIX);

export function commitmentOf(address: string, { salt, holder, bank, number }: BankDetails): string {
  return PREFIX + hex.encode(sha256(utf8ToBytes(["daucus/payout", address, salt, holder, bank, number].join("\n"))));
}
