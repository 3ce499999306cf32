// Figures, times and names, as people read them.

import { formatAmount } from "../src/amount.js";
import type { Period } from "../src/generated/json.js";

const REGIONS = new Intl.DisplayNames("en", { type: "region" });

/** Exact, with its thousands marked and no zeros at the end. */
export function figure(decimal: string | bigint): string {
  const [whole = "", fraction = ""] = (typeof decimal === "bigint" ? formatAmount(decimal) : decimal).split(".");
  return `${BigInt(whole).toLocaleString("en")}.${fraction}`.replace(/\.?0*$/, "");
}

export const tonnes = (amount: string | bigint) => `${figure(amount)}\u00a0t`;

export const day = (time: string) => time.slice(0, 10);

export const moment = (time: string) => `${day(time)} ${time.slice(11, 19)}\u00a0UTC`;

/** A period ends just before its `until`. */
export const span = ({ from, until }: Period) => `${day(from)} to ${day(new Date(Date.parse(until) - 1).toISOString())}`;

export const country = (code: string) => (code === "XZ" ? "International" : (REGIONS.of(code) ?? code));

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text: string) => `${capitalised(text)}.`;

const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000 };

/** In the largest whole unit, and a second at least. */
export function duration(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => size <= ms) ?? ["second", 1000];
  return Math.max(1, Math.floor(ms / size)).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}
