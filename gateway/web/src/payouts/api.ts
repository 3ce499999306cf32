import type { Input, Json } from "daucus-client";
import { get } from "../gateway/http";
import type { BankDetails } from "./commitment";

export interface PaidLoad {
  mass_id: string;
  ticket: string | null;
  at: string;
  weight_kg: string;
  stage: Json.Stage;
  earned: string;
}

export interface Payouts {
  earned: string;
  /** Earned, and not yet claimed into the account. */
  owed: string;
  usdc: string;
  loads: PaidLoad[];
  /** The next instalment of claims. */
  claims: Input.Action[];
  withdrawals: Json.Withdrawal[];
  details: BankDetails | null;
}

export const getPayouts = () => get<Payouts>("payouts");
