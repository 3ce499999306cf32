import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { required } from "./environment.js";

/** A temporary folder to run the `daucus` program in. */
export class Workshop {
  readonly #folder = mkdtempSync(join(tmpdir(), "daucus-client-"));
  /** The settings that commands get. Nothing is taken from the tests' own. */
  readonly #settings: Record<string, string> = { HOME: this.#folder };

  path(name: string): string {
    return join(this.#folder, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  write(name: string, contents: string | Uint8Array): string {
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  /** Runs a command whose words have spaces between them, or quotes around them, and gives its JSON. */
  async run<T = Record<string, unknown>>(command: string): Promise<T> {
    const words = [...command.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
    const options = { cwd: this.#folder, env: { PATH: process.env.PATH, ...this.#settings }, maxBuffer: 2 ** 28 };
    const { stdout } = await promisify(execFile)(resolve(required("DAUCUS")), [...words, "--json"], options).catch((error) => {
      throw Object.assign(error, { message: error.message + error.stdout });
    });
    return JSON.parse(stdout);
  }

  /** Runs each line as a command. */
  async runAll(commands: string): Promise<void> {
    for (const command of commands.trim().split("\n")) await this.run(command);
  }

  /** Has the council propose, pass and execute a change. */
  async govern(change: string): Promise<void> {
    const { id } = await this.run(`gov propose ${change} --from council1`);
    await this.runAll(`
      gov vote ${id} --from council1
      gov vote ${id} --from council2
      gov execute ${id} --wait --from council1`);
  }

  /** Starts a testnet in the folder `net`, for later commands to use, and gives its first node's URL. */
  async startTestnet(validators: number): Promise<string> {
    await this.run(`testnet up --dir net --validators ${validators}`);
    const url = `http://${/rpc_listen = "(.*)"/.exec(this.read("net/node0/config.toml"))?.[1]}`;
    Object.assign(this.#settings, { DAUCUS_RPC: url, DAUCUS_KEYS: this.path("net/keys") });
    return url;
  }

  /** Stops any testnet, and removes the folder. */
  async end(): Promise<void> {
    try {
      if (existsSync(this.path("net"))) await this.run("testnet down --dir net");
    } finally {
      rmSync(this.#folder, { recursive: true, force: true });
    }
  }
}
