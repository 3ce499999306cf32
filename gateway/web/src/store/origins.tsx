import { countryName } from "../language/countries";
import { wastes } from "../language/terms";
import { wordFor, words } from "../language/words";
import { Facts } from "../ui/card";
import type { Origin } from "./api";
import { mirrors } from "./mirrors";

const t = words({
  source: ["From", "Fonte"],
  place: ["Origin", "Origem"],
  methodology: ["Methodology", "Metodologia"],
  vintage: ["Vintage", "Safra"],
  more: (others: number) => [`and ${others} more`, `e mais ${others}`],
});

const MOST_NAMED = 3;

function distinct(values: string[]): string {
  const all = [...new Set(values)];
  const named = all.slice(0, MOST_NAMED).join("; ");
  return all.length > MOST_NAMED ? `${named} ${t.more(all.length - MOST_NAMED)}` : named;
}

export function placeName(country: string, subdivision: string | null): string {
  return subdivision ? `${countryName(country)} (${subdivision.replace(`${country}-`, "")})` : countryName(country);
}

/** Empty unless some are mirrors. */
export const homesOf = (origins: Origin[]) => distinct(origins.flatMap(({ network }) => network ?? []));

/** What some certificates have in common, in a few lines. */
export function Origins({ of: origins }: { of: Origin[] }) {
  return (
    <Facts
      of={[
        [t.source, distinct(origins.flatMap(({ source }) => (source ? wordFor(wastes, source) : [])))],
        [t.place, distinct(origins.map(({ country, place }) => placeName(country, place)))],
        [mirrors.home, homesOf(origins)],
        [t.methodology, distinct(origins.map(({ methodology }) => methodology))],
        [t.vintage, distinct(origins.map(({ vintage }) => String(vintage)))],
      ]}
    />
  );
}
