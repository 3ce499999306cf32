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
export const percent = (amount: Amount) => `${decimal(amount)}%`;

export function shares(amount: Amount): string {
  const figure = decimal(amount);
  return `${figure}\u00a0${language.value === "en" ? "share" : "cota"}${figure === "1" ? "" : "s"}`;
}

/** In UTC, as the registry's certificates and reports give days. */
export function day(time: string | number): string {
  return new Date(time).toLocaleDateString(language.value, { dateStyle: "medium", timeZone: "UTC" });
}

export function moment(time: string): string {
  return `${new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" })} UTC`;
}

export const DAY_MS = 86_400_000;
const UNITS_MS = Object.entries({ day: DAY_MS, hour: 3_600_000, minute: 60_000, second: 1_000 });

/** In the largest unit that gives it exactly. */
export function duration(ms: number): string {
  const [unit, size] = UNITS_MS.find(([, size]) => ms % size === 0) ?? ["millisecond", 1];
  return (ms / size).toLocaleString(language.value, { style: "unit", unit, unitDisplay: "long" });
}
