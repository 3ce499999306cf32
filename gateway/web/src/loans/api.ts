import type { Json } from "daucus-client";
import { signedIn } from "../account/session";
import { itemsOf } from "../chain/lists";
import { node } from "../chain/node";

export type Loan = Json.LoanStanding;

/** The ledger's bound on a term: ten years. */
export const MOST_DAYS = 3_653;
export const MOST_SHOWN = 100;

export const isBorrower = (loan: Loan) => loan.borrower === signedIn().me.address;

/** A request only names the account that may fund it. */
export const isLender = (loan: Loan) => loan.lender === signedIn().me.address && Boolean(loan.deadline);

export const mayFund = (loan: Loan) => loan.status === "requested" && !isBorrower(loan) && (!loan.lender || loan.lender === signedIn().me.address);

export const getLoan = async (id: number) => (await node.call("registry_getLoan", { id })).record ?? null;

/** Those that the account is a party to, or is named to fund, newest first. */
export const getOwnLoans = () => itemsOf((cursor) => node.call("registry_listLoans", { party: signedIn().me.address, descending: true, cursor }));

/** The latest, whoever may fund them. */
export const getRequests = () => itemsOf((cursor) => node.call("registry_listLoans", { status: "requested", descending: true, cursor }), MOST_SHOWN);
