import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { pathOf } from "./programs";

interface Testnet {
  rpc: string[];
  keys: string;
  gateway: string;
  gateway_client: { id: string; secret: string };
}

const HEADER = "reference,material,subtype,waste_code,gross_kg,tare_kg,generator,hauler,processor,recycler,vehicle,picked_up_at,dropped_off_at,recycled_at,origin";

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** A load of five tonnes for each ticket, old enough to pass its audit. The number in a ticket makes its weighing unlike the others. */
export function weighbridgeLog(tickets: string[], hauler = "hauler"): string {
  const rows = tickets.map((ticket) => {
    const tare = 3000 + 20 * Number(/\d+/.exec(ticket)?.[0]);
    const dates = [daysAgo(95), daysAgo(95), daysAgo(5)].join();
    return `${ticket},Organic,Wood and Wood Products,20 01 38,${tare + 5000},${tare},generator,${hauler},processor,recycler,Truck,${dates},BR-DF`;
  });
  return [HEADER, ...rows].join("\n");
}

/** A testnet with a gateway, in a temporary folder, and the command line to set it up and to check it with. */
export class Network {
  readonly #folder = mkdtempSync(join(tmpdir(), "daucus-pages-"));
  #testnet?: Testnet;

  get testnet(): Testnet {
    if (!this.#testnet) throw new Error("the testnet did not start");
    return this.#testnet;
  }

  async start(options = ""): Promise<void> {
    this.#testnet = await this.run<Testnet>(`testnet up --dir net --validators 1 --gateway ${options}`);
  }

  async stop(): Promise<void> {
    try {
      if (existsSync(this.path("net"))) await this.run("testnet down --dir net");
    } finally {
      rmSync(this.#folder, { recursive: true, force: true });
    }
  }

  path(name: string): string {
    return join(this.#folder, name);
  }

  write(name: string, contents: string | Buffer): string {
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  keyFile(name: string): string {
    return join(this.testnet.keys, `${name}.json`);
  }

  /** Runs a command whose words have spaces between them, or quotes around them, and gives its JSON. */
  async run<T = Record<string, unknown>>(command: string): Promise<T> {
    const words = [...command.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
    const env = { PATH: process.env.PATH, HOME: this.#folder, DAUCUS_RPC: this.#testnet?.rpc[0], DAUCUS_KEYS: this.#testnet?.keys };
    const { stdout } = await promisify(execFile)(pathOf("DAUCUS"), [...words, "--json"], { cwd: this.#folder, env });
    return JSON.parse(stdout) as T;
  }

  async addressOf(name: string): Promise<string> {
    return (await this.run<{ address: string }>(`account show ${name}`)).address;
  }

  async balance(account: string, symbol = "USDC"): Promise<string | undefined> {
    return (await this.run<Record<string, string>>(`balance ${account}`))[symbol];
  }

  /** Has the council propose, pass and execute a change. */
  async govern(change: string): Promise<void> {
    const { id } = await this.run<{ id: number }>(`gov propose ${change} --from council1`);
    for (const member of ["council1", "council2"]) await this.run(`gov vote ${id} --from ${member}`);
    await this.run(`gov execute ${id} --wait --from council1`);
  }

  /** Puts five tonnes of C-BIOW in the vault for each ticket, which offer 1 sells at 50 USDC. */
  async stock(tickets: string[], hauler?: string): Promise<void> {
    await this.run(`massid import ${this.write("stock.csv", weighbridgeLog(tickets, hauler))} --from integrator`);
    await this.run("massid audit --all --methodology bold-recycling --attest --from verifier");
    await this.run("massid record --all --from operator");
    await this.run("certificate issue --all --methodology bold-recycling --from operator");
  }
}
