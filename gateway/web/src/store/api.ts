import { formatAmount, type Json } from "daucus-client";
import { get, post } from "../gateway/http";

export interface Origin {
  certificate: number;
  vintage: number;
  country: string;
  place: string | null;
  methodology: string;
  /** The kind of waste, or the project's name if it has one. */
  source: string | null;
  /** The name of the credits' home network, if they are mirrors. */
  network: string | null;
}

/** An offer that can sell now. */
export interface Listing {
  offer: Json.Offer;
  available: string;
  or_more: boolean;
  unit: string;
  benefit: Json.Benefit;
  /** Of the certificates that would be sold next. */
  origins: Origin[];
}

export interface Quote {
  offer: number;
  symbol: string;
  unit: string;
  price: string;
  tonnes: string;
  cost: string;
  payees: { role: string; amount: string }[];
  origins: (Origin & { tonnes: string })[];
}

/** How much a buyer wants, in millionths of a tonne or of a USDC. */
export interface Wish {
  by: "tonnes" | "spend";
  amount: bigint;
}

export const getListings = async () => (await get<{ offers: Listing[] }>("store")).offers;

export const getQuote = (offer: number, { by, amount }: Wish) => post<Quote>("store/quote", { offer, [by]: formatAmount(amount) });
