// The key between reloads: in IndexedDB, in a form that can sign but that no script can read out.

import { hex } from "@scure/base";
import { Key, WebCryptoKey, type KeyPair, type Signer } from "daucus-client";

export interface DeviceKey {
  account: string;
  signer: Signer;
}

/** What comes before the seed in an ed25519 key's PKCS #8 form. */
const PKCS8_PREFIX = "302e020100300506032b657004220420";
const STORE = "keys";
const SLOT = "current";

const bytes = (digits: string) => Uint8Array.from(hex.decode(digits));

export async function signerOf(seed: string): Promise<Signer> {
  const key = new Key(seed);
  try {
    return await WebCryptoKey.from({
      privateKey: await crypto.subtle.importKey("pkcs8", bytes(PKCS8_PREFIX + seed), "Ed25519", false, ["sign"]),
      publicKey: await crypto.subtle.importKey("raw", bytes(key.publicKey), "Ed25519", true, ["verify"]),
    });
  } catch {
    // An older browser has no Ed25519. This key is never stored, so its user signs in again after a reload.
    return key;
  }
}

function inStore<T>(use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("daucus", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error!);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = use(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error!);
      opening.result.close();
    };
  });
}

export async function keepKey({ account, signer }: DeviceKey): Promise<void> {
  if (signer instanceof WebCryptoKey) await inStore((store) => store.put({ account, pair: signer.pair }, SLOT));
  else await forgetKey();
}

export async function keptKey(): Promise<DeviceKey | null> {
  const kept = (await inStore((store) => store.get(SLOT))) as { account: string; pair: KeyPair } | undefined;
  return kept ? { account: kept.account, signer: await WebCryptoKey.from(kept.pair) } : null;
}

export async function forgetKey(): Promise<void> {
  await inStore((store) => store.delete(SLOT));
}
