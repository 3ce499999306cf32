import type { Input } from "daucus-client";
import { rehearse } from "../chain/node";
import { moveTo } from "../navigation";
import { announce } from "../ui/news";
import type { Order } from "../ui/order";

/** Ends a step at the account's loans. */
export function backToLoans(news: string): void {
  moveTo("#/loans");
  announce(news);
}

/** An order of one action, once it is known that the chain would take it now. */
export async function loanOrder(action: Input.Action, { news, ...shown }: Pick<Order, "summary" | "risk" | "confirm"> & { news: () => string }): Promise<Order> {
  await rehearse([action]);
  return { ...shown, actions: [action], onDone: () => backToLoans(news()) };
}
