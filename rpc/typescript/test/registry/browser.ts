import assert from "node:assert/strict";
import { createServer } from "node:http";
import type { TestContext } from "node:test";
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import type * as library from "../../src/index.js";
import { brokenNode, listen } from "../support/server.js";
import type { Story } from "./story.js";

declare const daucus: typeof library;

/** A page on an origin of its own, with the client loaded. */
async function shop(t: TestContext, browser: Browser): Promise<Page> {
  // The bundling fails if anything on this path imports a module of Node's.
  const { outputFiles } = await build({ entryPoints: ["dist/src/index.js"], bundle: true, globalName: "daucus", write: false });
  const page = await browser.newPage();
  await page.goto(await listen(t, createServer((_, response) => response.setHeader("content-type", "text/html").end("<title>A shop</title>"))));
  await page.addScriptTag({ content: outputFiles[0]!.text });
  return page;
}

/** From another origin, a new WebCrypto key gets an account and pays from it, though the first node is down. */
export async function inBrowser(t: TestContext, story: Story, browser: Browser): Promise<void> {
  const page = await shop(t, browser);
  const given = {
    nodes: [await brokenNode(t), story.url],
    genesisText: story.read("net/genesis.json"),
    registrar: story.read("net/keys/registrar.json"),
    buyer: story.read("net/keys/buyer.json"),
  };
  const outcome = await page.evaluate(async ({ nodes, genesisText, ...keyFiles }) => {
    const { Client, followBlocks, Key, parseAmount, readGenesis, WebCryptoKey } = daucus;
    const client = new Client(nodes);
    const genesis = readGenesis(genesisText);
    const key = await WebCryptoKey.generate();
    const buyer = Key.fromJson(keyFiles.buyer);
    await client.sender([Key.fromJson(keyFiles.registrar)]).send([{ type: "open_account", authority: { threshold: 1, keys: [key.publicKey] }, country: "BR" }]);
    await client.sender([buyer]).send([{ type: "transfer", to: key.address, symbol: "USDC", amount: parseAmount("3") }]);
    const receipt = await client.sender([key]).send([{ type: "transfer", to: buyer.address, symbol: "USDC", amount: "1" }]);
    let followed;
    for await (const block of followBlocks(nodes, 0, genesis)) {
      followed = block.receipts[receipt.index];
      if (block.height === receipt.height) break;
    }
    const { record } = await client.prove(genesis, "balance", key.address, "USDC");
    return { receipt, followed, left: record?.amount, publicKey: key.publicKey, extractable: key.pair.privateKey.extractable };
  }, given);
  assert.deepEqual([outcome.receipt.success, outcome.receipt.signers], [true, [outcome.publicKey]]);
  assert.deepEqual([outcome.left, outcome.extractable], ["2.000000", false]);
  assert.deepEqual(outcome.followed, outcome.receipt);
}

/** Restarts the node with one shop allowed, and tries a call and a subscription from that shop and from another. */
export async function origins(t: TestContext, story: Story, browser: Browser): Promise<void> {
  const allowed = await shop(t, browser);
  const stranger = await shop(t, browser);
  const config = "net/node0/config.toml";
  await story.run("testnet kill 0 --dir net");
  story.write(config, `rpc_allowed_origins = ["${new URL(allowed.url()).origin}"]\n${story.read(config)}`);
  await story.run("testnet start 0 --dir net");

  const outcomesIn = (page: Page) =>
    page.evaluate(async (url) => {
      const outcomes = await Promise.allSettled([daucus.call(url, "chain_status"), daucus.followBlocks(url, 0, { tries: 1 }).next()]);
      return outcomes.map(({ status }) => status);
    }, story.url);
  assert.deepEqual(await outcomesIn(allowed), ["fulfilled", "fulfilled"]);
  assert.deepEqual(await outcomesIn(stranger), ["rejected", "rejected"]);
}
