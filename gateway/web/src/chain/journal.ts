// What this browser must remember, across reloads and tabs, so that nothing is done twice.

import { randomBytes } from "@noble/hashes/utils.js";
import { hex } from "@scure/base";
import type { Signed } from "daucus-client";

/** A transaction whose outcome nobody has seen yet. It has no bytes until it is signed. */
export interface Unsettled {
  reference: string;
  transaction: Signed | null;
}

export const newReference = () => `web-${hex.encode(randomBytes(16))}`;

/** One account's entries. They outlast a sign-out, as the transaction may. */
export class Journal {
  readonly #referenceKey: string;
  readonly #unsettledKey: string;

  constructor(account: string) {
    this.#referenceKey = `daucus/${account}/reference`;
    this.#unsettledKey = `daucus/${account}/unsettled`;
  }

  /**
   * The reference for the next order. It stays the same, in every tab, until an order is seen to succeed under it.
   * Since the chain lets a reference succeed once, an order that is repeated in doubt cannot be carried out twice.
   */
  nextReference(): string {
    const reference = localStorage.getItem(this.#referenceKey) ?? newReference();
    localStorage.setItem(this.#referenceKey, reference);
    return reference;
  }

  noteUsed(reference: string): void {
    if (localStorage.getItem(this.#referenceKey) === reference) localStorage.removeItem(this.#referenceKey);
  }

  get unsettled(): Unsettled | null {
    return JSON.parse(localStorage.getItem(this.#unsettledKey) ?? "null") as Unsettled | null;
  }

  set unsettled(entry: Unsettled | null) {
    if (entry) localStorage.setItem(this.#unsettledKey, JSON.stringify(entry));
    else localStorage.removeItem(this.#unsettledKey);
  }
}
