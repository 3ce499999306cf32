// Each file keeps its own words, English and Portuguese side by side, so a missing translation does not compile.

import { signal } from "@preact/signals";

export type Language = "en" | "pt-BR";

type Pair = readonly [english: string, portuguese: string];
type Entry = Pair | ((...values: never[]) => Pair);
type Spoken<T> = { readonly [K in keyof T]: T[K] extends (...values: infer V) => Pair ? (...values: V) => string : string };

const STORED_AS = "daucus/language";

function preferred(): Language {
  try {
    return (localStorage.getItem(STORED_AS) ?? navigator.language).startsWith("pt") ? "pt-BR" : "en";
  } catch {
    // A browser that blocks storage can still show the store.
    return "en";
  }
}

export const language = signal(preferred());

export function chooseLanguage(chosen: Language): void {
  language.value = chosen;
  localStorage.setItem(STORED_AS, chosen);
}

const pick = ([english, portuguese]: Pair) => (language.value === "en" ? english : portuguese);

/** Gives each entry in the language of the moment. A component that reads one is drawn again when that changes. */
export function words<T extends Record<string, Entry>>(entries: T): Spoken<T> {
  const spoken = Object.create(null) as Spoken<T>;
  for (const [name, entry] of Object.entries(entries)) {
    const get = () => (typeof entry === "function" ? (...values: never[]) => pick(entry(...values)) : pick(entry));
    Object.defineProperty(spoken, name, { get, enumerable: true });
  }
  return spoken;
}

/** The word for a name that comes from the chain, where governance can add names that no page knows. */
export function wordFor(known: Readonly<Record<string, string>>, name: string): string {
  return known[name] ?? name;
}
