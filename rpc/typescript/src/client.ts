import { hex } from "@scure/base";
import type { Block } from "./block.js";
import { canonical } from "./codec/decode.js";
import { followBlocks, type FollowOptions } from "./follow.js";
import type { Header } from "./generated/json.js";
import { WITH_FIGURES, type Methods } from "./generated/methods.js";
import type { Keys, Records } from "./generated/tables.js";
import type { Signer } from "./key.js";
import { NodeRing, type Nodes } from "./nodes.js";
import { decodeRecord, recordKey, type Table } from "./records.js";
import { call, type CallOptions } from "./rpc.js";
import { Sender, type SenderOptions } from "./send.js";
import type { Genesis } from "./verify/genesis.js";
import { verifyState } from "./verify/state.js";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"];
export type Result<M extends Method> = Methods[M]["result"];

/** The parameters may be left out if none is required. */
type Arguments<M extends Method> =
  Record<string, never> extends Params<M> ? [params?: Params<M>, options?: CallOptions] : [params: Params<M>, options?: CallOptions];

/** Writes each `bigint` figure as the decimal string that a node reads. */
function inJsonForm(method: Method, params: object): object {
  const written: Record<string, unknown> = { ...params };
  for (const [name, type] of WITH_FIGURES[method] ?? []) {
    const value = written[name];
    if (value === undefined || value === null) continue;
    written[name] = Array.isArray(value) ? value.map((item) => canonical(type, item)) : canonical(type, value);
  }
  return written;
}

/** The whole API, typed, on one node or several. It keeps to the node that last answered. */
export class Client {
  readonly #ring: NodeRing;
  readonly #options: CallOptions;

  constructor(nodes: Nodes, options: CallOptions = {}) {
    this.#ring = NodeRing.of(nodes);
    this.#options = options;
  }

  /** The reply is the node's word. */
  async call<M extends Method>(method: M, ...[params, options]: Arguments<M>): Promise<Result<M>> {
    return call(this.#ring, method, inJsonForm(method, params ?? {}), { ...this.#options, ...options });
  }

  /** A record, or `null` if there is none, as of a header that the genesis's validators vouch for. */
  async prove<T extends Table>(genesis: Genesis, table: T, ...key: Keys[T]): Promise<{ header: Header; record: Records[T] | null }> {
    const keys = [recordKey(table, ...key)];
    const { header, values } = verifyState(genesis, keys, await this.call("state_getProof", { keys: keys.map(hex.encode) }));
    const [stored] = values;
    return { header, record: stored ? decodeRecord(table, stored) : null };
  }

  sender(signers: readonly [Signer, ...Signer[]], options: SenderOptions = {}): Sender {
    return new Sender(this.#ring, signers, { onStale: this.#options.onStale, ...options });
  }

  follow(from: number, options: FollowOptions = {}): AsyncGenerator<Block> {
    return followBlocks(this.#ring, from, options);
  }
}
