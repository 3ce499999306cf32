import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, type Browser, type BrowserContext } from "playwright-core";
import { Network } from "./network";
import { pathOf } from "./programs";
import { Visitor } from "./visitor";

const PATIENCE_MS = 20_000;
const ARGUMENTS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

interface Device {
  /** A phone's, unless stated, since that is the harder to fit. */
  width?: number;
  locale?: string;
}

/** Answers with the files in dist/, under the gateway's own headers, so that a change needs no new binary. */
async function serveDist(context: BrowserContext, origin: string): Promise<void> {
  for (const [path, file] of Object.entries({ "/": "index.html", "/app.js": "app.js", "/app.css": "app.css" })) {
    await context.route(origin + path, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, path: fileURLToPath(new URL(`../../dist/${file}`, import.meta.url)) });
    });
  }
}

/** A network and a browser for one `describe`. A test fails if a page throws, breaks its policy, or asks another host. */
export class World {
  #network?: Network;
  #browser?: Browser;
  #faults: string[] = [];

  constructor(prepare?: (network: Network) => Promise<unknown>, testnetOptions?: string) {
    before(async () => {
      this.#network = new Network();
      await this.#network.start(testnetOptions);
      await prepare?.(this.#network);
      this.#browser = await chromium.launch({ executablePath: pathOf("Chromium"), args: ARGUMENTS });
    });
    afterEach(async () => {
      for (const context of this.#browser?.contexts() ?? []) {
        // A route that is still at work when its page closes would throw, outside any test.
        for (const routed of [context, ...context.pages()]) await routed.unrouteAll({ behavior: "ignoreErrors" });
        await context.close();
      }
      assert.deepEqual(this.#faults.splice(0), []);
    });
    after(() => Promise.all([this.#browser?.close(), this.#network?.stop()]));
  }

  get network(): Network {
    return this.#network!;
  }

  /** A new device, with nothing on it. */
  async visitor({ width = 360, locale = "en-US" }: Device = {}): Promise<Visitor> {
    const origin = this.network.testnet.gateway;
    const context = await this.#browser!.newContext({ viewport: { width, height: 800 }, locale });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => this.#faults.push(String(error.error().stack)));
    context.on("console", (message) => message.text().includes("Content Security Policy") && this.#faults.push(message.text()));
    context.on("request", (request) => new URL(request.url()).origin !== origin && this.#faults.push(`a request to ${request.url()}`));
    if (process.env.DAUCUS_PAGES === "dist") await serveDist(context, origin);
    return new Visitor(context, await context.newPage(), origin);
  }

  /** A new device at this page, signed in with the key file of one of the testnet's accounts. */
  async signedInAs(name: string, fragment: string, device?: Device): Promise<Visitor> {
    const visitor = await this.visitor(device);
    await visitor.goTo("account");
    await visitor.unfold("Use a key file");
    await visitor.field("Key file").setInputFiles(this.network.keyFile(name));
    await visitor.press("Continue with the file");
    await visitor.sees("Profile");
    await visitor.goTo(fragment);
    return visitor;
  }
}
