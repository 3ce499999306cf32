// A locker is a secret that the gateway keeps but cannot read. A passkey's bytes give both its id and its key.

import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { hex, utf8 } from "@scure/base";
import type { Secret } from "./secret";

const IV_BYTES = 12;

const derivation = (purpose: string) => ({ name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: utf8ToBytes(`daucus/locker-${purpose}`) });

export class Locker {
  private constructor(
    /** Secret too: whoever has it can fetch the sealed bytes. */
    readonly id: string,
    private readonly key: CryptoKey,
  ) {}

  static async of(passkeyBytes: BufferSource): Promise<Locker> {
    const source = await crypto.subtle.importKey("raw", passkeyBytes, "HKDF", false, ["deriveBits", "deriveKey"]);
    const id = await crypto.subtle.deriveBits(derivation("id"), source, 256);
    const key = await crypto.subtle.deriveKey(derivation("key"), source, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
    return new Locker(hex.encode(new Uint8Array(id)), key);
  }

  async seal(secret: Secret): Promise<string> {
    const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
    const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, this.key, utf8ToBytes(JSON.stringify(secret)));
    return hex.encode(concatBytes(iv, new Uint8Array(sealed)));
  }

  async open(sealed: string): Promise<Secret> {
    const bytes = hex.decode(sealed);
    const plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv: bytes.slice(0, IV_BYTES) }, this.key, bytes.slice(IV_BYTES));
    return JSON.parse(utf8.encode(new Uint8Array(plain))) as Secret;
  }
}
