// A program written against release 0.1.0. It uses each export as that release typed it, so it must never need an edit.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { addressOf, BadBlockError, BlockChecker, call, followBlocks, formatAmount, GaveUpError, Key } from "daucus-client";
import { parseAmount, RpcError, Sender, signTransaction, submit, UnknownOutcomeError } from "daucus-client";
import type { Action, Block, Body, Dedication, Event, FollowOptions, Header, Patience } from "daucus-client";
import type { Receipt, SenderOptions, Signed, Trust, Validator } from "daucus-client";
import { required, skipWithout } from "./support/environment.js";

const skip = skipWithout("DAUCUS_RPC", "DAUCUS_KEYS");

/** It knows of three actions, whose amounts are `bigint`s. */
const amountOf = (action: Action): bigint => (action.type === "buy" ? action.max_cost : action.amount);

test("a program of release 0.1.0 compiles, signs, sends and follows", { skip, timeout: 120_000 }, async () => {
  const url = new URL(required("DAUCUS_RPC"));
  const key: Key = await Key.fromFile(join(required("DAUCUS_KEYS"), "buyer2.json"));
  const friend = await Key.fromFile(join(required("DAUCUS_KEYS"), "buyer.json"));
  const signature: Uint8Array = key.sign(new Uint8Array(32));
  assert.deepEqual([signature.length, addressOf([key.publicKey], 1)], [64, key.address]);

  const patience: Patience = { tries: 5, timeoutMs: 60_000 };
  const options: SenderOptions = { ...patience, account: key.address, lane: 7 };
  const sender = new Sender(url, [key], options);
  // A program's own fields were passed over.
  const payment = { type: "transfer", to: friend.address, symbol: "USDC", amount: parseAmount("1.5"), invoice: 12 } as const;
  const paid: Receipt = await sender.send([payment]);
  const moved: Event | undefined = paid.events.find(({ type }) => type === "moved");
  assert.equal(moved?.amount, formatAmount(amountOf(payment)));

  const next: { chain: string; nonce: number; now: string } = await call(url, "tx_getNonce", { account: sender.account, lane: sender.lane }, 5_000);
  const dedication: Dedication = { beneficiary: "Example Bakery", purpose: "compliance", period: { from: new Date(0), until: new Date(1) } };
  const actions: Action[] = [{ type: "retire", symbol: "C-BIOW", amount: 1n, dedication }];
  const body: Body = { chain: next.chain, sender: key.address, lane: 7, nonce: next.nonce, expires_at: new Date(Date.parse(next.now) + 60_000), actions };
  const signed: Signed = signTransaction(body, [key]);
  const refused = await submit(url, signed, patience);
  assert.deepEqual([refused.transaction, refused.failure?.refusal.type, body.expires_at.getTime() > 0], [signed.id, "insufficient", true]);
  await assert.rejects(submit(url, { ...signed, bytes: "00" }), RpcError);
  assert.ok(new UnknownOutcomeError(signed, null) instanceof GaveUpError);

  const { validators } = await call<{ validators: Validator[] }>(url, "chain_getNetwork");
  const trust: Trust = { chain: next.chain, validators };
  const following: FollowOptions = { ...trust, tries: 3, idleMs: 60_000 };
  const blocks: AsyncGenerator<Block> = followBlocks(url, paid.height, following);
  for await (const block of blocks) {
    const header: Header = block.header;
    const checker = new BlockChecker(header.height, trust);
    checker.accept(block);
    assert.throws(() => checker.accept(block), BadBlockError);
    assert.deepEqual([checker.nextHeight, block.receipts[paid.index]], [paid.height + 1, paid]);
    break;
  }
});
