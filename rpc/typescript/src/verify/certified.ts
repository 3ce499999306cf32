// From the genesis to a header: each set of validators vouches for the next, and the last one signs.

import { hex } from "@scure/base";
import { encode } from "../codec/encode.js";
import { BadProofError } from "../errors.js";
import type { Commit, Header, StateProofs, Validator } from "../generated/json.js";
import { hash } from "../hash.js";
import { flawInCommit, hashValidators } from "../validators.js";
import type { Genesis } from "./genesis.js";
import { asList, exactly, withFields } from "./strict.js";

export type CertifiedHeader = Omit<StateProofs, "entries">;

/** Takes the three fields that a reply and a proof file share, and checks only their form. */
export function readCertified(given: Record<keyof CertifiedHeader, unknown>): CertifiedHeader {
  const validator_changes = asList(given.validator_changes, "validator changes").map((change) => {
    const { header, commit, next } = withFields(change, ["header", "commit", "next"]);
    return { header: exactly("Header", header), commit: exactly("Commit", commit), next: exactly("ValidatorSet", next) };
  });
  return { header: exactly("Header", given.header), commit: exactly("Commit", given.commit), validator_changes };
}

function checkSigned(chain: string, header: Header, commit: Commit, validators: readonly Validator[]): void {
  if (header.chain !== chain) {
    throw new BadProofError("other_chain", `it is from chain ${header.chain}, and the genesis is of chain ${chain}`);
  }
  const { height } = header;
  const flaw =
    header.validators === hashValidators(validators)
      ? flawInCommit(validators, commit, { chain, height, hash: hex.encode(hash("header", encode("Header", header))) })
      : "the header names other validators than the ones in office";
  if (flaw) throw new BadProofError("not_certified", `block ${height} is not certified: ${flaw}`);
}

export function checkCertified(genesis: Genesis, { header, commit, validator_changes }: CertifiedHeader): void {
  let { validators } = genesis;
  let reached = 0;
  for (const change of validator_changes) {
    const { height, next_validators } = change.header;
    checkSigned(genesis.chain, change.header, change.commit, validators);
    if (hashValidators(change.next.validators) !== next_validators || height <= reached || height >= header.height) {
      throw new BadProofError("not_certified", `the validator change at block ${height} is not the one that its header names, or is out of order`);
    }
    validators = change.next.validators;
    reached = height;
  }
  checkSigned(genesis.chain, header, commit, validators);
}
