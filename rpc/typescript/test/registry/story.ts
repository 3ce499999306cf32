// A testnet with nearly every kind of record, and proofs taken as its credits meet each kind of trouble.

import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { Client, readGenesis, type Genesis } from "../../src/index.js";
import { daysAgo, weighbridgeLog } from "../support/log.js";
import { Workshop } from "../support/workshop.js";

/** Text that would be markup, were it not kept as text. */
export const BENEFICIARY = "Padaria <img src=x> São João";

const EVIDENCE = "bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku";

export class Story extends Workshop {
  url!: string;
  client!: Client;
  genesis!: Genesis;

  async tell(): Promise<void> {
    // With two, one can leave, and every proof then holds a change of validators.
    this.url = await this.startTestnet(2);
    this.client = new Client(this.url);
    this.genesis = readGenesis(this.read("net/genesis.json"));
    await this.govern("remove-validator node1");
    await this.run("testnet kill 1 --dir net");
    mkdirSync(this.path("proofs"));
    await this.#recycle();
    await this.#revoke();
    await this.#bridge();
    await this.#remove();
    await this.#pool();
    await this.#keepBooks();
  }

  async #recycle(): Promise<void> {
    // The last load is composted too briefly to pass.
    this.write("log.csv", weighbridgeLog([95, 95, 95, 95, 95, 10]));
    this.write("decisions.csv", "mass_id,rule,verdict,reason\nT-5,manifests,fail,The manifest is missing");
    await this.runAll(`
      participant ceiling recycler --role recycler --monthly-kg 900000 --from endorser
      massid import log.csv --from integrator
      massid audit --all --methodology bold-recycling --decisions decisions.csv --attest --from verifier
      massid record --all --from operator
      certificate issue --all --methodology bold-recycling --from operator
      buy C-BIOW 1.5 --max-cost 75 --retire --beneficiary "${BENEFICIARY}" --country BR --period 2026 --reference order-1 --from buyer
      report receipt 1 --out proofs/good.pdf
      proof export retirement 1 --out proofs/good.json
      proof export purchase 1 --out proofs/purchase.json
      proof export certificate 2 --out proofs/certificate.json
      proof export massid T-1 --out proofs/batch.json
      proof export massid T-5 --out proofs/rejected.json
      proof export massid T-6 --out proofs/failed.json`);
  }

  async #revoke(): Promise<void> {
    await this.runAll(`
      buy C-BIOW 2.4 --max-cost 120 --from buyer2
      donate C-BIOW 1.5 --from buyer2
      rewards claim --from hauler
      massid revoke T-1 --reason "Forged ticket" --from operator
      proof export retirement 1 --out proofs/revoked.json
      proof export massid T-1 --out proofs/revoked-batch.json`);
    await this.govern("cover 1 0.25");
    await this.run("proof export retirement 1 --out proofs/partly-covered.json");
    await this.govern("cover 1");
    await this.run("proof export retirement 1 --out proofs/covered.json");
    await this.govern("forfeit-rewards 1");
  }

  async #bridge(): Promise<void> {
    await this.runAll(`
      bridge import "${resolve("../../examples/verra.csv")}" --to buyer --attest --from bridge
      retire X-VCU 10 --beneficiary "Example Bakery" --from buyer
      proof export retirement 2 --out proofs/pending.json
      bridge confirm 5 10 --evidence ${EVIDENCE} --from bridge
      proof export retirement 2 --out proofs/confirmed.json
      bridge withdraw 5 5 --to "Verra account 1234" --from buyer
      bridge delivered 1 --evidence ${EVIDENCE} --from bridge`);
  }

  async #remove(): Promise<void> {
    this.write("changes.json", JSON.stringify([
      { type: "add_symbol", symbol: "C-CHAR", benefit: "removal", floor_price: "0" },
      { type: "block_methodology", methodology: "AM0001", blocked: true },
    ]));
    await this.govern("file changes.json");
    await this.runAll(`
      project endorse "Example Biochar" --account recycler --symbol C-CHAR --country BR --sink biochar --durability-years 100 --cap 1000 --from endorser
      project approve 1 80 --period 2025 --from verifier
      project approve 1 10 --period 2024 --from verifier
      project withdraw-report 2 --reason "Counted twice" --from verifier
      project issue 1 --from recycler
      project withdraw 1 --reason "The kiln has closed" --from endorser
      proof export certificate 6 --out proofs/withdrawn.json`);
  }

  async #keepBooks(): Promise<void> {
    this.write("clients.csv", "client,amount\nExample Bakery,1\n");
    await this.runAll(`
      reserves commit X-VCU clients.csv --out reserves --from buyer
      collection create brasilia --from operator
      hold place --participant generator --reason "Under inquiry" --from operator
      participant analysis generator --waste-code "20 03 01" --carbon-fraction 0.15 --date ${daysAgo(1)} --from endorser
      participant register "Example Market" --size small --account buyer2 --from registrar
      participant alias "Exmple Market" "Example Market" --from registrar
      usdc deposit buyer 5 --reference wire-1 --from treasurer
      usdc withdraw 100 --to "Payout account 1" --from buyer
      usdc accept 1 --from treasurer
      usdc settle 1 --reference "Saída İ-1" --from treasurer
      vesting create buyer2 X-VCU --tranche 1@2090-01-01 --reclaim-from 2091-01-01 --from buyer
      mandate grant hauler X-VCU 2 --from buyer
      mandate retire 1 1 --beneficiary "A shopper" --reference sale-1 --from hauler
      bundle create Basket X-VCU=1 --from buyer`);
    this.write("order.json", JSON.stringify({ type: "set_standing_order", destination: "Payout account 2" }));
    await this.run("tx send order.json --from hauler");
    this.#keepCommitment("reserves");
  }

  /** From a client's proof in the folder of this name. */
  #keepCommitment(name: string): void {
    this.write(`proofs/${name}.json`, JSON.stringify(JSON.parse(this.read(`${name}/proof-1.json`)).commitment));
  }

  async #pool(): Promise<void> {
    await this.govern("add-pool P-VCU --symbol X-VCU");
    await this.govern("add-pool P-BIOW --symbol C-BIOW");
    this.write("holders.csv", "client,amount\nExample Bakery,0.5\n");
    await this.runAll(`
      pool deposit P-VCU 3 --from buyer
      liquidity add P-VCU 2 --max-cost 20 --from buyer
      swap buy P-VCU 0.5 --from buyer2
      loan request X-VCU 1 --borrow 5 --rate 8 --days 90 --from buyer
      loan fund 1 --from buyer2
      reserves commit P-VCU holders.csv --out shares --from buyer
      pool deposit P-BIOW 0.8 --from buyer2
      massid revoke T-4 --reason "Weighed twice" --from operator
      reserves commit P-BIOW holders.csv --out short-shares --from buyer2`);
    this.#keepCommitment("shares");
    this.#keepCommitment("short-shares");
  }
}
