import { eventsOf, type Receipt } from "daucus-client";
import { moveTo } from "../navigation";
import { announce } from "../ui/news";

/** Where an order ends: at its certificate if it retired credits, or else in the portfolio, with the news. */
export function showResult(receipt: Receipt, news = ""): void {
  const [retired] = eventsOf(receipt, "retired");
  moveTo(retired ? `#/receipts/${retired.retirement}` : "#/portfolio");
  if (!retired) announce(news);
}
