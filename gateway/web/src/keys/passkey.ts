// A passkey serves here as a source of secret bytes, through WebAuthn's PRF extension. Nobody checks its signature:
// what proves the user is the key that those bytes unseal.

import { randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { KeyError } from "./secret";

const EXTENSIONS = { prf: { eval: { first: utf8ToBytes("daucus/locker") } } };
/** Ed25519, P-256 and RSA, by their COSE numbers. */
const ALGORITHMS = [-8, -7, -257];

const nonce = () => Uint8Array.from(randomBytes(32));

export const hasPasskeys = () => "PublicKeyCredential" in globalThis;

async function ask(ceremony: () => Promise<Credential | null>): Promise<PublicKeyCredential> {
  if (!hasPasskeys()) throw new KeyError("no_passkeys");
  try {
    return (await ceremony()) as PublicKeyCredential;
  } catch (error) {
    // For privacy, a browser reports a cancelled prompt and an absent passkey alike.
    const wasDeclined = error instanceof DOMException && ["NotAllowedError", "AbortError"].includes(error.name);
    throw new KeyError(wasDeclined ? "passkey_not_used" : "no_passkeys");
  }
}

/** The bytes of the passkey that the user picks, or of the one named. */
export async function touchPasskey(id?: BufferSource): Promise<BufferSource> {
  const allowCredentials = id && [{ type: "public-key" as const, id }];
  const publicKey = { challenge: nonce(), userVerification: "required" as const, allowCredentials, extensions: EXTENSIONS };
  const credential = await ask(() => navigator.credentials.get({ publicKey }));
  const bytes = credential.getClientExtensionResults().prf?.results?.first;
  if (!bytes) throw new KeyError("no_prf");
  return bytes;
}

/** Makes a passkey, and gives its bytes. */
export async function createPasskey(siteName: string, userName: string): Promise<BufferSource> {
  const publicKey: PublicKeyCredentialCreationOptions = {
    challenge: nonce(),
    rp: { name: siteName },
    // With a fixed id, a new passkey would overwrite one that works before its own locker was stored.
    user: { id: nonce(), name: userName, displayName: userName },
    pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: "public-key", alg })),
    authenticatorSelection: { residentKey: "required", userVerification: "required" },
    extensions: EXTENSIONS,
  };
  const credential = await ask(() => navigator.credentials.create({ publicKey }));
  const { prf } = credential.getClientExtensionResults();
  if (prf?.results) return prf.results.first;
  if (!prf?.enabled) throw new KeyError("no_prf");
  // Security keys give their bytes only when they are used.
  return touchPasskey(credential.rawId);
}
