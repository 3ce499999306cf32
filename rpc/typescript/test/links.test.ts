// The tests that share two linked testnets.

import { test } from "node:test";
import { thePage } from "./links/page.js";
import { Pair } from "./links/pair.js";
import { proofFiles } from "./links/proofs.js";
import { launch, skip } from "./support/chromium.js";
import { skipWithout } from "./support/environment.js";

test("on two linked networks", { skip: skipWithout("DAUCUS"), timeout: 600_000 }, async (t) => {
  const pair = new Pair();
  t.after(() => pair.end());
  await pair.tell();
  await t.test("proof files", (t) => proofFiles(t, pair));
  await t.test("the page shows home's truckloads and serials, and both networks", { skip }, async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    await thePage(pair, browser);
  });
});
