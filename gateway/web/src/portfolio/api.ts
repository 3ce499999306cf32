import { parseAmount, type Json } from "daucus-client";
import { signedIn } from "../account/session";
import { get } from "../gateway/http";

/** Some credits of one certificate. */
export interface Holding {
  /** The account, or an escrow of its own, such as `offer:3` or `loan:1`. */
  holder: string;
  certificate: number;
  symbol: string;
  amount: string;
  benefit: Json.Benefit;
  standard: string;
  country: string;
  vintage: number;
  revoked: boolean;
  /** The link that they came over, if they are mirrors. */
  link: string | null;
}

export interface RetirementReceipt {
  retirement: Json.Retirement;
  unit: string;
  /** The tonnes that were revoked, and not made good. */
  revoked: string;
  /** The registry or the network that they came from has yet to retire them. */
  pending_at_source: boolean;
  /** For mirrors, what became of asking their home to retire them. */
  at_home: Json.PacketStatus | null;
}

export type OwnOffer = Json.Offer & { status: Json.OfferStatus; available: string };

export interface Portfolio {
  usdc: string;
  holdings: Holding[];
  offers: OwnOffer[];
  receipts: RetirementReceipt[];
  more_receipts: boolean;
}

export const getPortfolio = () => get<Portfolio>("portfolio");

/** The millionths of a tonne that the account can retire, send or sell now. */
export function usableAmount(holdings: Holding[]): bigint {
  const { address } = signedIn().me;
  return holdings.filter(({ holder, revoked }) => holder === address && !revoked).reduce((sum, { amount }) => sum + parseAmount(amount), 0n);
}
