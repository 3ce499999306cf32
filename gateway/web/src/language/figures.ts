// Figures and dates as the reader writes them. Amounts never pass through a float, and are never rounded.

import { formatAmount, parseAmount } from "daucus-client";
import { language } from "./words";

/** Millionths, or the decimal string that a node writes. */
export type Amount = bigint | string;

export const decimalMark = () => (language.value === "en" ? "." : ",");

export const count = (whole: number | bigint) => whole.toLocaleString(language.value);

/** Leaves out the zeros at the end, beyond `leastDecimals`. */
export function decimal(amount: Amount, leastDecimals = 0): string {
  const [whole = "0", fraction = ""] = formatAmount(typeof amount === "string" ? parseAmount(amount) : amount).split(".");
  const decimals = fraction.replace(/0+$/, "").padEnd(leastDecimals, "0");
  return count(BigInt(whole)) + (decimals && decimalMark() + decimals);
}

export const usdc = (amount: Amount) => `${decimal(amount, 2)}\u00a0USDC`;
export const tonnes = (amount: Amount) => `${decimal(amount)}\u00a0t`;
export const kilograms = (weight: string) => `${decimal(weight)}\u00a0kg`;

/** In UTC, as the registry's certificates and reports give days. */
export function day(time: string | number): string {
  return new Date(time).toLocaleDateString(language.value, { dateStyle: "medium", timeZone: "UTC" });
}

export function moment(time: string): string {
  return `${new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" })} UTC`;
}
