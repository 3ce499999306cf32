// Two linked testnets, and proofs taken on each as mirrors are retired and their link is frozen.

import { readGenesis, type Genesis } from "../../src/index.js";
import { weighbridgeLog } from "../support/log.js";
import { Workshop } from "../support/workshop.js";

export class End extends Workshop {
  url!: string;
  genesis!: Genesis;

  async start(): Promise<void> {
    this.url = await this.startTestnet(1);
    this.genesis = readGenesis(this.read("net/genesis.json"));
  }

  openLink(name: string, other: End): Promise<void> {
    return this.govern(`open-link ${name} --far-genesis "${other.path("net/genesis.json")}" --far-rpc ${other.url} --symbols C-BIOW --cap 100`);
  }
}

export class Pair {
  readonly home = new End();
  readonly far = new End();

  async tell(): Promise<void> {
    const { home, far } = this;
    await home.start();
    await far.start();
    await Promise.all([home.openLink("CHILE", far), far.openLink("BRAZIL", home)]);
    await this.#send();
    await far.runAll(`
      retire M-BRAZIL.C-BIOW 1 --beneficiary "Example Bakery" --from buyer
      proof export certificate 1 --out mirror.json
      proof export retirement 1 --out pending.json`);
    await this.#relay();
    await far.runAll(`
      proof export retirement 1 --out confirmed.json
      retire M-BRAZIL.C-BIOW 0.25 --beneficiary "Example Brewery" --from buyer`);
    await Promise.all([home.govern('freeze-link CHILE --reason "An inquiry"'), far.govern('freeze-link BRAZIL --reason "An inquiry"')]);
    await far.run("proof export retirement 2 --out frozen.json");
    await home.run("proof export retirement 2 --out home.json");
  }

  /** Home retires some first, so that its serials and its receipts' numbers differ from the far side's. */
  async #send(): Promise<void> {
    const { address } = await this.far.run("account show buyer");
    this.home.write("log.csv", weighbridgeLog([95, 95]));
    await this.home.runAll(`
      massid import log.csv --from integrator
      massid audit --all --methodology bold-recycling --attest --from verifier
      massid record --all --from operator
      certificate issue --all --methodology bold-recycling --from operator
      buy C-BIOW 2 --max-cost 100 --from buyer
      retire C-BIOW 0.25 --beneficiary "Example Mill" --from buyer
      link send CHILE ${address} C-BIOW 1.75 --from buyer`);
    await this.#relay();
  }

  async #relay(): Promise<void> {
    await this.home.run(`link relay CHILE --once --from hauler --far-rpc ${this.far.url} --far-keys "${this.far.path("net/keys")}" --far-from hauler`);
  }

  async end(): Promise<void> {
    await Promise.all([this.home.end(), this.far.end()]);
  }
}
