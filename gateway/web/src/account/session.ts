// Who is signed in. The gateway's cookie and this device's key begin and end together, in every tab.

import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { signal } from "@preact/signals";
import { hex } from "@scure/base";
import type { Signer } from "daucus-client";
import { get, hasStatus, post, remove, sessionEvents } from "../gateway/http";
import { forgetKey, keepKey, keptKey, signerOf } from "../keys/device-key";
import type { Secret } from "../keys/secret";

export type Desk = "registrar" | "treasurer" | "verifier" | "council" | "integrator";

export interface Me {
  address: string;
  status: "new" | "applied" | "declined" | "member";
  name: string | null;
  country: string | null;
  declined_because: string | null;
  frozen: boolean;
  desks: Desk[];
  is_payee: boolean;
  usdc: string;
  payment_reference: string;
  passkeys: { number: number; label: string; added_at: string }[];
}

interface Session {
  me: Me;
  signer: Signer;
}

/** The user must sign in before this can be done. */
export class SignedOutError extends Error {}

/** Long enough to apply and add a passkey. */
const SECRET_LIFETIME_MS = 15 * 60_000;

export const session = signal<Session | null>(null);

/** The secret just after sign-in, in this tab's memory alone. A new passkey needs it, and the kept key cannot give it. */
export const recentSecret = signal<Secret | null>(null);

const otherTabs = new BroadcastChannel("daucus/session");

export function signedIn(): Session {
  if (!session.value) throw new SignedOutError();
  return session.value;
}

export function rememberSecret(secret: Secret): void {
  recentSecret.value = secret;
  setTimeout(() => {
    if (recentSecret.value === secret) recentSecret.value = null;
  }, SECRET_LIFETIME_MS);
}

export async function signIn(secret: Secret): Promise<void> {
  const signer = await signerOf(secret.seed);
  const { challenge } = await post<{ challenge: string }>("challenges");
  // The origin keeps another gateway from replaying the signature, and the prefix keeps it from being a transaction's.
  const signature = await signer.sign(sha256(utf8ToBytes(`daucus/sign-in\n${location.origin}\n${challenge}`)));
  const me = await post<Me>("sessions", { key: signer.publicKey, challenge, signature: hex.encode(signature), account: secret.account });
  await keepKey({ account: me.address, signer });
  rememberSecret(secret);
  session.value = { me, signer };
  otherTabs.postMessage("changed");
}

/** Takes up the session of an earlier visit, or of another tab. */
export async function resumeSession(): Promise<void> {
  recentSecret.value = null;
  const kept = await keptKey().catch(() => null);
  try {
    const me = kept && (await get<Me>("me"));
    session.value = kept && me?.address === kept.account ? { me, signer: kept.signer } : null;
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
  }
}

export function updateMe(me: Me): void {
  if (session.value?.me.address === me.address) session.value = { ...session.value, me };
}

export async function refreshMe(): Promise<void> {
  updateMe(await get<Me>("me"));
}

/** Drops the key from this device. */
export async function leave(): Promise<void> {
  await forgetKey();
  recentSecret.value = null;
  session.value = null;
  otherTabs.postMessage("changed");
}

/** The key goes even if the gateway cannot be reached. */
export async function signOut(): Promise<void> {
  await remove("sessions/current").finally(leave);
}

export async function signOutEverywhere(): Promise<void> {
  await remove("sessions");
  await leave();
}

// The kept key could sign in again unasked, but then signing out everywhere would not shut a lost device out.
sessionEvents.addEventListener("expired", () => void leave());
otherTabs.onmessage = () => void resumeSession();
