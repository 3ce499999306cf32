// A node's reply to `state_getProof`.

import { hexToBytes } from "@noble/hashes/utils.js";
import { BadProofError } from "../errors.js";
import type { Header, StateProofs } from "../generated/json.js";
import { checkCertified, readCertified } from "./certified.js";
import type { Genesis } from "./genesis.js";
import { exactly, reading, unreadable } from "./strict.js";
import { shows } from "./tree.js";

function check(genesis: Genesis, keys: readonly Uint8Array[], proofs: StateProofs) {
  const certified = readCertified(proofs);
  const { header } = certified;
  if (header.height === 0) throw new BadProofError("not_certified", "it is as of block 0, which nobody signs; ask again after block 1");
  checkCertified(genesis, certified);
  const values = keys.map((key, index) => {
    const entry = proofs.entries?.[index];
    if (!entry) throw new BadProofError("incomplete", `it is incomplete: it lacks entry ${index + 1}`);
    const value = entry.value === undefined || entry.value === null ? null : hexToBytes(exactly("Bytes", entry.value));
    if (!shows(exactly("Bytes", entry.proof), header.state_root, key, value)) {
      throw new BadProofError("altered", `entry ${index + 1} is not what the chain holds`);
    }
    return value;
  });
  return { header, values };
}

/** The stored bytes of each key that was asked for, or `null` where it has none. Throws a `BadProofError`. */
export function verifyState(genesis: Genesis, keys: readonly Uint8Array[], proofs: StateProofs): { header: Header; values: (Uint8Array | null)[] } {
  return reading(() => check(genesis, keys, proofs), unreadable);
}
