// Times Registry.sol issuing batches on anvil, and prints the result as one line of JSON.
// Usage: npm run --silent bench -- [--count N]

import { setImmediate } from "node:timers/promises";
import { parseArgs } from "node:util";
import {
  BaseError,
  createTestClient,
  encodeFunctionData,
  http,
  keccak256,
  parseEther,
  parseGwei,
  publicActions,
  toHex,
  walletActions,
  type Address,
  type Hex,
} from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { foundry } from "viem/chains";
import { withAnvil } from "./anvil.js";
import { compileRegistry } from "./compile.js";

const BATCHES_PER_TRANSACTION = 100;
const TRANSACTIONS_PER_BLOCK = 25;
const TRANSACTION_GAS = 16_000_000n;
// Twice what a block can use, so that the base fee never rises.
const BLOCK_GAS = 2n * BigInt(TRANSACTIONS_PER_BLOCK) * TRANSACTION_GAS;
const REQUEST_TIMEOUT_MS = 300_000;
const VAULT: Address = "0x1111111111111111111111111111111111111111";

function parseCount(): number {
  const { values } = parseArgs({ options: { count: { type: "string", default: "100000" } } });
  const count = Number(values.count);
  if (!/^\d+$/.test(values.count) || count < 100 || count > 1_000_000) {
    throw new Error(`--count must be a whole number from 100 to 1000000, not "${values.count}"`);
  }
  return count;
}

function submission(index: number) {
  return {
    id: keccak256(toHex(`batch ${index}`)),
    weight: BigInt(1_000 + (index % 9_000)),
    material: 1 + (index % 8),
    generator: 1_000 + (index % 1_000),
    hauler: 100 + (index % 100),
    processor: 10 + (index % 10),
    recycler: 1 + (index % 5),
    document: keccak256(toHex(`document ${index}`)),
  };
}

async function measure(url: string, count: number) {
  const { abi, bytecode } = compileRegistry();
  const operator = privateKeyToAccount(generatePrivateKey());
  const client = createTestClient({
    mode: "anvil",
    chain: foundry,
    // A block's transactions travel in one JSON-RPC request.
    transport: http(url, { batch: true, retryCount: 0, timeout: REQUEST_TIMEOUT_MS }),
  })
    .extend(publicActions)
    .extend(walletActions);
  const version = await client.request<{ Parameters?: undefined; ReturnType: string }>({
    method: "web3_clientVersion",
  });
  const anvil = version.replace(/^anvil\/v?/, "");

  await client.setBalance({ address: operator.address, value: parseEther("1000000") });
  const deployment = await client.deployContract({ abi, bytecode, account: operator });
  await client.mine({ blocks: 1 });
  const { status, contractAddress: address } = await client.getTransactionReceipt({ hash: deployment });
  if (status !== "success" || !address) throw new Error("the contract was not deployed");

  const signed: Hex[] = [];
  let weight = 0n;
  for (let first = 0; first < count; first += BATCHES_PER_TRANSACTION) {
    const length = Math.min(BATCHES_PER_TRANSACTION, count - first);
    const batches = Array.from({ length }, (_, offset) => submission(first + offset));
    for (const batch of batches) weight += batch.weight;
    signed.push(
      await operator.signTransaction({
        chainId: foundry.id,
        nonce: 1 + signed.length,
        to: address,
        data: encodeFunctionData({ abi, functionName: "issue", args: [VAULT, batches] }),
        gas: TRANSACTION_GAS,
        maxFeePerGas: parseGwei("10"),
        maxPriorityFeePerGas: parseGwei("1"),
      }),
    );
    // Signing never waits, so give Ctrl-C its turn.
    await setImmediate();
  }

  const hashes: Hex[] = [];
  const start = performance.now();
  for (let first = 0; first < signed.length; first += TRANSACTIONS_PER_BLOCK) {
    const sent = signed
      .slice(first, first + TRANSACTIONS_PER_BLOCK)
      .map((serializedTransaction) => client.sendRawTransaction({ serializedTransaction }));
    hashes.push(...(await Promise.all(sent)));
    await client.mine({ blocks: 1 });
  }
  const seconds = (performance.now() - start) / 1000;

  for (const [index, hash] of hashes.entries()) {
    const receipt = await client.getTransactionReceipt({ hash });
    if (receipt.status !== "success") throw new Error(`transaction ${hash} reverted`);
    // The deployment is block 1.
    const block = 2n + BigInt(index) / BigInt(TRANSACTIONS_PER_BLOCK);
    if (receipt.blockNumber !== block) throw new Error(`transaction ${hash} missed block ${block}`);
  }
  const issued = await client.readContract({ address, abi, functionName: "certificateCount" });
  if (issued !== BigInt(count)) throw new Error(`the chain has ${issued} certificates, not ${count}`);
  const held = await client.readContract({ address, abi, functionName: "totalOf", args: [VAULT] });
  if (held !== weight) throw new Error(`the vault holds ${held}, not ${weight}`);

  return { count, seconds: Number(seconds.toFixed(3)), per_second: Math.round(count / seconds), anvil };
}

function describe(error: unknown): string {
  // viem's full message quotes the request, which can be megabytes long.
  if (error instanceof BaseError) return `${error.shortMessage} ${error.details ?? ""}`.trim();
  return error instanceof Error ? error.message : String(error);
}

try {
  const count = parseCount();
  console.log(JSON.stringify(await withAnvil(BLOCK_GAS, (url) => measure(url, count))));
} catch (error) {
  console.error(`error: ${describe(error)}`);
  process.exitCode = 1;
}
