// Passkeys, and the lockers that the gateway keeps for them.

import { hasStatus, post, remove } from "../gateway/http";
import { site } from "../gateway/site";
import { Locker } from "../keys/locker";
import { createPasskey, touchPasskey } from "../keys/passkey";
import { KeyError, type Secret } from "../keys/secret";
import { signedIn, updateMe, type Me } from "./session";

export async function addPasskey({ seed }: Secret, label: string): Promise<void> {
  const { me } = signedIn();
  const locker = await Locker.of(await createPasskey(site.name, me.name ?? me.address));
  updateMe(await post<Me>("lockers", { id: locker.id, sealed: await locker.seal({ seed, account: me.address }), label }));
}

export async function removePasskey(number: number): Promise<void> {
  updateMe(await remove<Me>(`lockers/${number}`));
}

export async function secretOfPasskey(): Promise<Secret> {
  const locker = await Locker.of(await touchPasskey());
  const { sealed } = await post<{ sealed: string }>("lockers/open", { id: locker.id }).catch((error: unknown) => {
    throw hasStatus(error, 404) ? new KeyError("unknown_passkey") : error;
  });
  return locker.open(sealed);
}
