import { concatBytes } from "@noble/hashes/utils.js";
import { hex } from "@scure/base";
import { encodeAs } from "./codec/encode.js";
import type * as Input from "./generated/input.js";
import { hash } from "./hash.js";
import type { Key, Signer } from "./key.js";

/** A transaction's id and its encoding, both in hexadecimal. */
export interface Signed {
  id: string;
  bytes: string;
}

const SIGNATURES = "List<KeySignature, 16>";

/** Release 0.1.0 passed over a field that it did not know, and programs written for it may carry their own. */
const FIRST_ACTIONS = ["buy", "retire", "transfer"];

/** In any other action an unknown field is refused, since a misspelt option would change what is signed. */
export function encodeBody(body: Input.Body): Uint8Array {
  return encodeAs("Body", body, { ignoreUnknown: body.actions.every(({ type }) => FIRST_ACTIONS.includes(type)) });
}

function assemble(body: Uint8Array, id: Uint8Array, signatures: Input.KeySignature[]): Signed {
  const ascending = signatures.toSorted((a, b) => (a.key.toLowerCase() < b.key.toLowerCase() ? -1 : 1));
  return { id: hex.encode(id), bytes: hex.encode(concatBytes(body, encodeAs(SIGNATURES, ascending))) };
}

/** Signs with each of the keys, which may come in any order. */
export function signTransaction(body: Input.Body, keys: readonly Key[]): Signed {
  const encoded = encodeBody(body);
  const id = hash("transaction", encoded);
  return assemble(encoded, id, keys.map((key) => ({ key: key.publicKey, signature: hex.encode(key.sign(id)) })));
}

/** As `signTransaction`, with signers that may take their time, such as a `WebCryptoKey`. */
export async function signTransactionWith(body: Input.Body, signers: readonly Signer[]): Promise<Signed> {
  const encoded = encodeBody(body);
  const id = hash("transaction", encoded);
  const signing = signers.map(async (signer) => ({ key: signer.publicKey, signature: hex.encode(await signer.sign(id)) }));
  return assemble(encoded, id, await Promise.all(signing));
}
