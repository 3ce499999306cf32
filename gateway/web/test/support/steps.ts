// Steps that several users' jobs share.

import type { Visitor } from "./visitor";

/** Shows as a bold word, or asks for an image, wherever it is taken for markup. */
export const HOSTILE = "<b>Acme</b><img src=/x onerror=alert(1)>";

export const shownCode = (visitor: Visitor) => visitor.page.locator(".copyable code").innerText();

/** From the page that shows a new code to being signed in with it. */
export async function saveCode(visitor: Visitor, confirm = "Confirm the code"): Promise<string> {
  await visitor.sees("Save your recovery code");
  const code = await shownCode(visitor);
  await visitor.press("I have saved it");
  await visitor.fill({ "The code that you saved": code });
  await visitor.press(confirm);
  return code;
}

export async function apply(visitor: Visitor, name: string): Promise<void> {
  await visitor.fill({ Name: name });
  await visitor.field("Country").selectOption("BR");
  await visitor.press("Send application");
  await visitor.sees("Application sent");
}

export async function approve(registrar: Visitor, name: string): Promise<void> {
  await registrar.page.reload();
  await registrar.press("Approve", registrar.card(name));
  await registrar.sees(`The account of ${name} is open.`);
}

export async function useCode(visitor: Visitor, code: string): Promise<void> {
  if (!(await visitor.field("Recovery code").isVisible())) await visitor.unfold("Use a recovery code");
  await visitor.fill({ "Recovery code": code });
  await visitor.press("Continue with the code");
}

/** From a form to the review of its order. A page with several forms needs the title of one. */
export async function review(visitor: Visitor, values: Record<string, string> = {}, form?: string): Promise<void> {
  const within = form === undefined ? undefined : visitor.card(form);
  await visitor.fill(values, within);
  await visitor.press("Review", within);
  await visitor.sees("Check before you sign");
}

/** From an offer's page to the review of an order. */
export const order = (buyer: Visitor, tonnes: string, beneficiary: string) => review(buyer, { "Amount in tonnes": tonnes, Beneficiary: beneficiary });

/** Lets the test change the gateway's replies on one route, as an intruder there could. */
export async function tamper<Reply>(visitor: Visitor, path: string, change: (reply: Reply) => void): Promise<void> {
  await visitor.page.route(`${visitor.origin}/api/${path}`, async (route) => {
    const json = (await (await route.fetch({ headers: await route.request().allHeaders() })).json()) as Reply;
    change(json);
    await route.fulfill({ json });
  });
}

/** Breaks each submission of a transaction, before it reaches the gateway or after. Gives the way to mend that. */
export async function lose({ page, origin }: Visitor, what: "requests" | "replies"): Promise<() => Promise<void>> {
  await page.route(`${origin}/rpc`, async (route) => {
    const request = route.request();
    if (!request.postData()?.includes("tx_submitAndWait")) return route.continue();
    if (what === "replies") await route.fetch({ headers: await request.allHeaders() });
    await route.abort();
  });
  return () => page.unrouteAll({ behavior: "wait" });
}
