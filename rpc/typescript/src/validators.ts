import { hex } from "@scure/base";
import { concatBytes } from "@noble/hashes/utils.js";
import { encode } from "./codec/encode.js";
import type { Commit, Validator } from "./generated/json.js";
import { hash } from "./hash.js";
import type { Event } from "./receipt.js";
import { verifySignature } from "./signature.js";

export function hashValidators(validators: readonly Validator[]): string {
  return hex.encode(hash("validators", encode("ValidatorSet", { validators })));
}

/** Why a commit does not make the block final; or nothing, if validators with over two thirds of the power signed it. */
export function flawInCommit(
  validators: readonly Validator[],
  { round, signatures }: Commit,
  block: { chain: string; height: number; hash: string },
): string | undefined {
  if (new Set(signatures.map(({ key }) => key)).size < signatures.length) return "a validator signed the block twice";
  let signed = 0n;
  for (const { key, signature } of signatures) {
    const signer = validators.find(({ member }) => member.consensus_key === key);
    if (!signer) return `${key} signed the block but is not a validator`;
    const vote = encode("Vote", { kind: "precommit", height: block.height, round, block: block.hash, validator: key });
    const digest = hash("vote", concatBytes(hex.decode(block.chain), vote));
    if (!verifySignature(hex.decode(key), digest, hex.decode(signature))) return `the signature of validator ${key} on the block is wrong`;
    signed += BigInt(signer.power);
  }
  const total = validators.reduce((sum, { power }) => sum + BigInt(power), 0n);
  if (3n * signed > 2n * total) return undefined;
  return `too few signatures on the block: ${signed} of ${total} voting power, and over two thirds are needed`;
}

/** The set that follows the block at `height`, which had these events. */
export function nextValidators(validators: readonly Validator[], height: number, events: readonly Event[]): Validator[] {
  let next = [...validators];
  for (const event of events) {
    if (event.type === "validator_added") {
      next.push({ member: event.member as Validator["member"], power: event.power as number, since: height + 1 });
    } else if (event.type === "validator_removed") {
      next = next.filter(({ member }) => member.consensus_key !== event.validator);
    }
  }
  return next;
}
