import type * as Json from "./generated/json.js";

/** Any event. `eventsOf` gives those of one type, with their fields typed. */
export interface Event {
  type: string;
  [field: string]: unknown;
}

export interface Receipt {
  height: number;
  index: number;
  transaction: string;
  sender: string | null;
  signers: string[];
  work: number;
  success: boolean;
  code: number | null;
  message: string | null;
  failure: { action: number | null; refusal: { type: string; [field: string]: unknown } } | null;
  events: Event[];
}

/** The receipt's events of one type, in order. */
export function eventsOf<T extends Json.Event["type"]>(receipt: { events: readonly Event[] }, type: T): Extract<Json.Event, { type: T }>[] {
  return receipt.events.filter((event): event is Extract<Json.Event, { type: T }> => event.type === type);
}
