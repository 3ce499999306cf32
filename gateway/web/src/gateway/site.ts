import { get } from "./http";

/** What this gateway says of itself. */
export interface Site {
  name: string;
  chain: string;
  protocol: number;
  explorer: string;
  payment_instructions: string | null;
  sandbox: boolean;
}

/** Set before any page is drawn. */
export let site: Site;

export async function loadSite(): Promise<void> {
  site = await get<Site>("site");
}

/** A page of the public explorer, such as `certificate/3`. */
export const inExplorer = (path: string) => `${site.explorer.replace(/\/$/, "")}/${path}`;
