// The one thing that a check trusts.

import { concatBytes } from "@noble/hashes/utils.js";
import { hex } from "@scure/base";
import { decode } from "../codec/decode.js";
import { encodeAs } from "../codec/encode.js";
import { badValue, isObject } from "../codec/values.js";
import { BadGenesisError } from "../errors.js";
import type { Validator } from "../generated/json.js";
import { hash } from "../hash.js";
import { parseStrictly, reading, withFields } from "./strict.js";

const NEWEST_FORMAT = 2;
const NEWEST_PROTOCOL = 2;

export interface Genesis {
  /** The chain's id, which `daucus genesis inspect` prints too. */
  chain: string;
  name: string;
  time: string;
  /** The protocol that the chain starts under. */
  protocol: number;
  /** The set that signs block 1. */
  validators: Validator[];
}

function protocolOf(file: unknown): number {
  const { format, protocol = null, genesis } = isObject(file) ? file : {};
  if (typeof format === "number" && format > NEWEST_FORMAT) {
    throw new RangeError(`it has format ${format}, and this release reads formats up to ${NEWEST_FORMAT}`);
  }
  if (!format || genesis === undefined) throw new RangeError("it lacks the fields `format` and `genesis`");
  if (format === 1 && protocol === null) return 1;
  if (format === 1) throw new RangeError("format 1 has no field `protocol`");
  if (format !== NEWEST_FORMAT) throw badValue(format, "a format");
  if (typeof protocol !== "number") throw new RangeError("it lacks the field `protocol`");
  if (protocol < 1 || protocol > NEWEST_PROTOCOL) {
    throw new RangeError(`it starts under protocol ${protocol}, and this release knows protocols 1 to ${NEWEST_PROTOCOL}`);
  }
  return protocol;
}

function read(text: string): Genesis {
  const file = parseStrictly(text);
  const protocol = protocolOf(file);
  const founding = encodeAs("Founding", withFields(file, ["format", "protocol", "genesis"]).genesis);
  const chain = protocol === 1 ? hash("genesis", founding) : hash("genesis-at", concatBytes(encodeAs("u32", protocol), founding));
  const { name, time, validators } = decode("Founding", founding);
  if (validators.length === 0) throw new RangeError("there are no validators");
  return { chain: hex.encode(chain), name, time, protocol, validators: validators.map(({ member }) => ({ member, power: 1, since: 1 })) };
}

/**
 * Reads the text of a genesis file, or throws a `BadGenesisError`.
 *
 * It does not execute block 0. A genesis that breaks the ledger's rules has an id that no node ever signs under.
 */
export function readGenesis(text: string): Genesis {
  return reading(() => read(text), (reason) => new BadGenesisError(`the genesis file cannot be read: ${reason}`));
}
