import { Key } from "daucus-client";
import { send, UnsettledError } from "../chain/send";
import type { Secret } from "../keys/secret";
import { removePasskey } from "./lockers";
import { signedIn, signIn } from "./session";

/** Gives the account to a new key, which ends every session of the old one. After a failure it can be run again. */
export async function rotateTo({ seed }: Secret): Promise<void> {
  const { me, signer } = signedIn();
  const secret = { seed, account: me.address };
  const { publicKey } = new Key(seed);

  if (signer.publicKey !== publicKey) {
    try {
      await send([{ type: "rotate_keys", authority: { threshold: 1, keys: [publicKey] } }]);
    } catch (error) {
      // Once it has lost the account, the old key's session cannot ask what happened. Whether the new key gets in tells.
      if (!(error instanceof UnsettledError)) throw error;
      await signIn(secret).catch(() => Promise.reject(error));
    }
  }

  await signIn(secret);
  for (const { number } of signedIn().me.passkeys) await removePasskey(number);
}
