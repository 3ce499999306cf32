import type { Input, Json } from "daucus-client";
import { get } from "../../gateway/http";
import { commitmentOf, isCommitment, type BankDetails } from "../../payouts/commitment";

/** A withdrawal that is neither settled nor returned. */
export interface Payout {
  withdrawal: Json.Withdrawal;
  name: string | null;
  /** Whether this treasurer has accepted it. */
  is_mine: boolean;
  details: BankDetails | null;
}

/** How the bank details stand to what the payee signed. `plain` is a destination that was written on the chain. */
export type Check = "matches" | "swapped" | "missing" | "plain";

export const getOpenPayouts = () => get<{ payouts: Payout[]; to_accept: Input.Action[] }>("treasurer/payouts");

/** The gateway gives a verdict too. It is not used, since the gateway is what is being checked. */
export function checkOf({ withdrawal: { account, destination }, details }: Payout): Check {
  if (details) return commitmentOf(account, details) === destination ? "matches" : "swapped";
  return isCommitment(destination) ? "missing" : "plain";
}
