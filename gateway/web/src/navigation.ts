// Pages are named by the URL's fragment, which the server never sees, so an invitation's token stays out of its logs.

import { signal } from "@preact/signals";

const current = () => location.hash.replace(/^#\/?/, "").split("/");

/** The fragment's parts: `#/store/3` is `["store", "3"]`. */
export const route = signal(current());

addEventListener("hashchange", () => (route.value = current()));

/** Moves on in place of this page, so that Back does not return to a form that has done its work. */
export function moveTo(fragment: string): void {
  location.replace(fragment);
}
