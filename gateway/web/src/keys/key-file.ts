// Reads the command line's key files, as keys/src/sealed.rs writes them.

import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { argon2idAsync } from "@noble/hashes/argon2.js";
import { hex } from "@scure/base";
import { KeyError, type Secret } from "./secret";

interface Encrypted {
  type: "encrypted";
  argon2id: { memory_kib: number; passes: number };
  salt: string;
  nonce: string;
  ciphertext: string;
}

interface KeyFile {
  format?: number;
  account?: string;
  secret?: { type: "plain"; seed: string } | Encrypted | { type: "pkcs11" };
}

/** A damaged file must not be able to exhaust the device. */
const MOST_MEMORY_KIB = 1 << 20;
const MOST_PASSES = 32;

function parse(text: string): KeyFile {
  try {
    const file = JSON.parse(text) as KeyFile;
    if (typeof file.format === "number") return file;
  } catch {
    // The parser's message quotes the text, which may be secret.
  }
  throw new KeyError("not_a_key_file");
}

async function decrypt({ argon2id, salt, nonce, ciphertext }: Encrypted, passphrase: string): Promise<string> {
  if (!(argon2id.memory_kib <= MOST_MEMORY_KIB && argon2id.passes <= MOST_PASSES)) throw new KeyError("not_a_key_file");
  if (passphrase === "") throw new KeyError("needs_passphrase");
  try {
    const key = await argon2idAsync(passphrase, hex.decode(salt), { m: argon2id.memory_kib, t: argon2id.passes, p: 1, dkLen: 32 });
    return hex.encode(xchacha20poly1305(key, hex.decode(nonce)).decrypt(hex.decode(ciphertext)));
  } catch {
    throw new KeyError("wrong_passphrase");
  }
}

export async function secretOfKeyFile(text: string, passphrase: string): Promise<Secret> {
  const { account, secret } = parse(text);
  if (secret?.type !== "plain" && secret?.type !== "encrypted") throw new KeyError("no_secret_in_file");
  const seed = secret.type === "plain" ? secret.seed : await decrypt(secret, passphrase);
  if (!/^[\da-f]{64}$/i.test(seed)) throw new KeyError("not_a_key_file");
  return { seed, account };
}
