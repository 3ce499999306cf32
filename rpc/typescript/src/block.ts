import { hex } from "@scure/base";
import { encode } from "./codec/encode.js";
import { BadBlockError } from "./errors.js";
import type { Commit, Header, Validator } from "./generated/json.js";
import { hash, merkleRoot } from "./hash.js";
import type { Receipt } from "./receipt.js";
import { flawInCommit, hashValidators, nextValidators } from "./validators.js";

/** Only `bytes` are under the header: `transactions` and `receipts` are the node's rendering of them. */
export interface Block {
  height: number;
  hash: string;
  header: Header;
  transactions: unknown[];
  receipts: Receipt[];
  bytes: { header: string; transactions: string[]; receipts: string[]; commit: Commit };
}

/** What the caller knows about the first block. Each part that is given is checked from there on. */
export interface Trust {
  chain?: string;
  /** The hash of the block before it. */
  parent?: string;
  /** The set that signs it. */
  validators?: readonly Validator[];
}

const rootOf = (leaves: string[]) => hex.encode(merkleRoot(leaves.map((leaf) => hex.decode(leaf))));

/** Checks consecutive blocks, keeping only what the next one needs. */
export class BlockChecker {
  #height: number;
  #trust: Trust;

  constructor(from: number, trust: Trust = {}) {
    this.#height = from;
    this.#trust = trust;
  }

  get nextHeight(): number {
    return this.#height;
  }

  /** Takes the next block, or throws a `BadBlockError` and stays where it was. */
  accept(block: Block): void {
    try {
      this.#trust = this.#check(block);
    } catch (cause) {
      throw cause instanceof BadBlockError ? cause : new BadBlockError(this.#height, "it is malformed", { cause });
    }
    this.#height++;
  }

  #check(block: Block): Trust {
    const height = this.#height;
    const ensure = (holds: boolean, reason: string) => {
      if (!holds) throw new BadBlockError(height, reason);
    };
    const { header, bytes } = block;
    const { chain = header.chain, parent = header.parent } = this.#trust;
    ensure(block.height === height && header.height === height, "another height came in its place");
    // The caller reads the JSON header, so that is what must give the hash.
    const encoded = encode("Header", header);
    ensure(hex.encode(hash("header", encoded)) === block.hash, "its hash is not its header's");
    ensure(hex.encode(encoded) === bytes.header, "its header's two forms differ");
    ensure(header.chain === chain, "it is of another chain");
    ensure(header.parent === parent, "its parent is not the block before");
    ensure(rootOf(bytes.transactions) === header.transactions_root, "its transactions do not match their root");
    ensure(rootOf(bytes.receipts) === header.receipts_root, "its receipts do not match their root");

    let { validators } = this.#trust;
    if (validators) {
      ensure(hashValidators(validators) === header.validators, "it names other validators");
      // Nobody signs block 0, and its events add the validators that are in the set already.
      if (height > 0) {
        const flaw = flawInCommit(validators, bytes.commit, { chain, height, hash: block.hash });
        ensure(flaw === undefined, `its commit does not hold: ${flaw}`);
        // The JSON events will do, since the signed header fixes the set that they must give.
        validators = nextValidators(validators, height, block.receipts.flatMap(({ events }) => events));
      }
      ensure(hashValidators(validators) === header.next_validators, "its events do not give its next validators");
    }
    return { chain, parent: block.hash, validators };
  }
}
