import { ed25519 } from "@noble/curves/ed25519.js";
import { hex } from "@scure/base";
import { bytesOf, encode, u64 } from "./encoding.js";
import { hash } from "./hash.js";
import type { Event } from "./rpc.js";

export interface Validator {
  member: { name: string; consensus_key: string; node_key: string; address: string };
  power: number;
  since: number;
}

export interface Commit {
  round: number;
  signatures: { key: string; signature: string }[];
}

const PRECOMMIT = 2;

export function hashValidators(validators: readonly Validator[]): string {
  const each = validators.map(({ member, power, since }) =>
    encode(
      ["string", member.name],
      [bytesOf(32), hex.decode(member.consensus_key)],
      [bytesOf(32), hex.decode(member.node_key)],
      ["string", member.address],
      ["u64", u64(power)],
      ["u64", u64(since)],
    ),
  );
  return hex.encode(hash("validators", Buffer.concat([encode(["u32", validators.length]), ...each])));
}

/** Whether distinct validators with over two thirds of the power signed the block, and nobody else. */
export function certifies(
  validators: readonly Validator[],
  commit: Commit,
  block: { chain: string; height: number; hash: string },
): boolean {
  const unsigned = new Map(validators.map(({ member, power }) => [member.consensus_key, power]));
  let signed = 0;
  for (const { key, signature } of commit.signatures) {
    const power = unsigned.get(key);
    if (power === undefined) return false;
    unsigned.delete(key);
    const vote = encode(
      [bytesOf(32), hex.decode(block.chain)],
      ["u8", PRECOMMIT],
      ["u64", u64(block.height)],
      ["u32", commit.round],
      [{ option: bytesOf(32) }, hex.decode(block.hash)],
      [bytesOf(32), hex.decode(key)],
    );
    // The default, ZIP 215, accepts keys and encodings that nodes refuse.
    if (!ed25519.verify(hex.decode(signature), hash("vote", vote), hex.decode(key), { zip215: false })) return false;
    signed += power;
  }
  return 3 * signed > 2 * validators.reduce((total, { power }) => total + power, 0);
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
