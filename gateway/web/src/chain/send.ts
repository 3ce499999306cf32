// Every transaction is signed here. It is written in the journal before it leaves, and stays there until its outcome
// is known, so a reload or a lost connection ends in an answer and never in a second payment.

import { RpcError, signTransactionWith, submit, type Input, type Receipt, type Signed } from "daucus-client";
import { signedIn } from "../account/session";
import { Journal, newReference } from "./journal";
import { node, RefusedError, RPC_URL } from "./node";

/** The transaction may yet take effect. `settle` finds out. */
export class UnsettledError extends Error {}

/** How a transaction ended: in a block, or turned away before one. */
export type Outcome = Receipt | RpcError;

/** Fires `unsettled` when a transaction is left without an answer, and `settled` when none is. */
export const journalEvents = new EventTarget();

const LIFETIME_MS = 10 * 60_000;
const LANES = 128;
const PATIENCE = { tries: 4, timeoutMs: 45_000 };
/** The codes of a transaction that cannot enter a block. */
const isRejection = (error: unknown): error is RpcError => error instanceof RpcError && (Math.floor(error.code / 1000) === 1 || error.code === 2004);

/** Tabs take turns, so that none overwrites another's entry. */
async function inTurn<T>(account: string, work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request(`daucus/${account}`, work);
}

async function sign(actions: readonly Input.Action[], reference: string): Promise<Signed> {
  const { me, signer } = signedIn();
  // A random lane seldom meets that of the account's other devices.
  const lane = Math.floor(Math.random() * LANES);
  const { chain, nonce, now } = await node.call("tx_getNonce", { account: me.address, lane });
  // The node's clock judges the expiry, and this device's may be wrong.
  const expires_at = new Date(Date.parse(now) + LIFETIME_MS);
  return signTransactionWith({ chain, sender: me.address, lane, nonce, expires_at, reference, actions }, [signer]);
}

async function receiptOf(id: string): Promise<Receipt> {
  const { receipt } = await node.call("tx_getStatus", { id });
  if (!receipt) throw new UnsettledError();
  return receipt as Receipt;
}

/** Sends these very bytes, which is harmless however often it is done. */
async function deliver(transaction: Signed): Promise<Outcome> {
  try {
    const receipt = await submit(RPC_URL, transaction, PATIENCE);
    const { refusal } = new RefusedError(receipt);
    // The same order went through before, so its receipt is the answer.
    return refusal?.type === "already_done" ? await receiptOf(refusal.first) : receipt;
  } catch (error) {
    if (isRejection(error)) return error;
    throw error;
  }
}

/** Waits for an outcome, and closes the journal's entry if one comes. */
async function conclude(journal: Journal, reference: string, pending: Promise<Outcome>): Promise<Outcome> {
  const outcome = await pending.catch((cause: unknown) => {
    journalEvents.dispatchEvent(new Event("unsettled"));
    throw new UnsettledError("no outcome came", { cause });
  });
  if (!(outcome instanceof RpcError) && outcome.success) journal.noteUsed(reference);
  journal.unsettled = null;
  return outcome;
}

async function recover(account: string, reference: string, transaction: Signed): Promise<Outcome> {
  const { record } = await node.call("registry_getReference", { account, reference });
  return record?.transaction === transaction.id ? receiptOf(transaction.id) : deliver(transaction);
}

async function settleEntry(account: string): Promise<Outcome | null> {
  const journal = new Journal(account);
  const entry = journal.unsettled;
  if (entry?.transaction) return conclude(journal, entry.reference, recover(account, entry.reference, entry.transaction));
  journal.unsettled = null;
  return null;
}

/** Finds out how the transaction ended that was left without an answer, if there is one. */
export function settle(): Promise<Outcome | null> {
  const account = signedIn().me.address;
  return inTurn(account, () => settleEntry(account));
}

/** For an order that the chain could not tell from a second one. Take it when the order is shown, not when it is sent. */
export const orderReference = () => new Journal(signedIn().me.address).nextReference();

/**
 * Signs the actions and gives their receipt, or throws why nothing was done, or an `UnsettledError`.
 *
 * The default reference suits only actions that the chain does once by their nature, such as a claim or a vote.
 */
export function send(actions: readonly Input.Action[], reference = newReference()): Promise<Receipt> {
  const account = signedIn().me.address;
  return inTurn(account, async () => {
    await settleEntry(account);
    const journal = new Journal(account);
    journal.unsettled = { reference, transaction: null };
    const transaction = await sign(actions, reference);
    journal.unsettled = { reference, transaction };

    const outcome = await conclude(journal, reference, deliver(transaction));
    journalEvents.dispatchEvent(new Event("settled"));
    if (outcome instanceof RpcError) throw outcome;
    if (outcome.success) return outcome;
    const refused = new RefusedError(outcome);
    if (refused.refusal?.type === "reference_taken") journal.noteUsed(reference);
    throw refused;
  });
}
