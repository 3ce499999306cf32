// The tests that share one testnet of their own, with a long history.

import { test } from "node:test";
import { inBrowser, origins } from "./registry/browser.js";
import { fromTheNode, thePage } from "./registry/page.js";
import { proofFiles } from "./registry/proofs.js";
import { recordsAndEvents } from "./registry/records.js";
import { Story } from "./registry/story.js";
import { launch, skip } from "./support/chromium.js";
import { skipWithout } from "./support/environment.js";

test("on a registry with every kind of trouble", { skip: skipWithout("DAUCUS"), timeout: 600_000 }, async (t) => {
  const story = new Story();
  t.after(() => story.end());
  await story.tell();
  await t.test("records and events", (t) => recordsAndEvents(t, story));
  await t.test("proof files", (t) => proofFiles(t, story));
  await t.test("in Chromium", { skip }, async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    await t.test("the page", (t) => thePage(t, story, browser));
    await t.test("a buyer downloads a certificate, checks it, and checks it again offline", () => fromTheNode(story, browser));
    await t.test("the client", (t) => inBrowser(t, story, browser));
    await t.test("a node answers only the origins that its config names", (t) => origins(t, story, browser));
  });
});
