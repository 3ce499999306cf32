// Made from schema/ by `npm run generate`. Do not edit.

import type * as Input from "./input.js";
import type * as Json from "./json.js";

export interface Methods {
  /** Where this node's chain stands, and how the node is doing. */
  "chain_status": {
    params: Record<string, never>;
    result: Json.Status;
  };
  /** What was fixed at genesis, and what governance has set since. */
  "chain_getNetwork": {
    params: Record<string, never>;
    result: Json.Network;
  };
  /** One block, with its receipts. */
  "chain_getBlock": {
    params: {
      /** Counted from 0, the genesis. One that the node has not reached gives `not_found`. */
      height: number;
      /** Which forms of the block to send; `json` if absent. */
      encoding?: Input.Encoding;
    };
    result: Json.BlockView;
  };
  /** Blocks in order from a height. The list ends early at the latest block, or when it grows large. */
  "chain_getBlocks": {
    params: {
      /** The height of the first block. Past the latest, the list is empty. */
      from: number;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Which forms of each block to send; `json` if absent. */
      encoding?: Input.Encoding;
    };
    result: Json.BlockView[];
  };
  /** Hands over a signed transaction. Sending the same one again is harmless. */
  "tx_submit": {
    params: {
      /** Its encoded bytes, signatures included, in hexadecimal. */
      transaction: Input.Bytes;
    };
    result: Json.TxStatus;
  };
  /** Hands over a signed transaction, and replies once it is in a final block. */
  "tx_submitAndWait": {
    params: {
      /** Its encoded bytes, signatures included, in hexadecimal. */
      transaction: Input.Bytes;
    };
    result: Json.TxReceipt;
  };
  /** Hands over many signed transactions, in order, and replies once each is in a final block or has failed to get there. */
  "tx_submitMany": {
    params: {
      /** At most 256, each as `tx_submit` takes it. The reply is in the same order. */
      transactions: readonly Input.Bytes[];
    };
    result: Json.Submitted[];
  };
  /** What this node knows of a transaction. */
  "tx_getStatus": {
    params: {
      /** The hash of its body, which is also what its keys sign. */
      id: Input.Hash;
    };
    result: Json.TxStatus;
  };
  /** What a sender needs in order to sign its next transaction. */
  "tx_getNonce": {
    params: {
      /** The account that will send it. */
      account: Input.Address;
      /** Which of the account's 256 independent sequences of nonces; 0 if absent. */
      lane?: number;
    };
    result: Json.NextNonce;
  };
  /** What some actions would do in the next block. It needs no signature, and changes nothing. */
  "tx_simulate": {
    params: {
      /** The account to run them as. */
      sender: Input.Address;
      /** The sender's own name for the transaction. One that it has already used is refused. */
      reference?: string | null;
      /** They run in order, and one refusal undoes them all. */
      actions: readonly Input.Action[];
    };
    result: Json.TxReceipt;
  };
  /** What a holder has of each symbol. One that holds over 10,000 certificates takes several calls, to be added up. */
  "registry_getBalances": {
    params: {
      /** An account, the vault, the buffer or an escrow. */
      holder: Input.Holder;
      /** The `next` of the call before. */
      cursor?: Input.Bytes | null;
    };
    result: Json.Balances;
  };
  /** Where the credits of one symbol are, over all vintages. */
  "registry_getSupply": {
    params: {
      /** A credit symbol, such as `C-BIOW`. An unknown one gives `not_found`. */
      symbol: Input.Symbol;
    };
    result: Json.SymbolSupply;
  };
  /** Many MassIDs at once. Each is null if it is unknown. */
  "registry_getMassIds": {
    params: {
      /** At most 1,000. The reply is in the same order. */
      ids: readonly Input.MassId[];
    };
    result: (Json.MassIdRecord | null)[];
  };
  /** A provenance document, as the exact text that its CID is the hash of; or null. */
  "registry_getDocument": {
    params: {
      /** As the record that the document describes gives it. */
      cid: Input.DocumentCid;
    };
    result: string | null;
  };
  /** A record with all that it rests on, back to the batches of waste. */
  "registry_trace": {
    params: {
      /** The record to start from. An unknown one gives `not_found`. */
      subject: Input.Subject;
    };
    result: Json.Trace;
  };
  /** What purchases have allocated to a payee, each with the proof that claims it. */
  "registry_listRewards": {
    params: {
      /** Required. */
      payee?: Input.Payee | null;
      /** If true, only those that have been paid; if false, only those still to claim. */
      claimed?: boolean | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfReward;
  };
  /** The transactions that an account sent, or that changed it or its balances, oldest first. */
  "registry_listHistory": {
    params: {
      /** Required. */
      account?: Input.Address | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfTxReceipt;
  };
  /** The open resale offers, vestings, bundles and loans that would go back to an account, each as the holder of its credits. */
  "registry_listEscrows": {
    params: {
      /** Required. */
      owner?: Input.Address | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfHolder;
  };
  /** For each batch, a MassID that has passed, been rejected or been revoked, and that it is likely a duplicate of; or null. */
  "registry_findDuplicates": {
    params: {
      /** At most 100. They need not be on the chain. The reply is in the same order. */
      batches: readonly Input.Batch[];
    };
    result: (Json.MassId | null)[];
  };
  /** Records, or their absence, under the latest certified header. */
  "state_getProof": {
    params: {
      /** Each is a table's number, then the record's own key. */
      keys: readonly Input.Bytes[];
    };
    result: Json.StateProofs;
  };
  /** One `Account` by its key. */
  "registry_getAccount": {
    params: {
      /** Fixed when the account was opened, whatever its keys are now. */
      address: Input.Address;
    };
    result: Json.FoundAccount;
  };
  /** Accounts, by address. */
  "registry_listAccounts": {
    params: {
      /** Those that this key signs for. */
      key?: Input.PublicKey | null;
      /** Those that hold this role. */
      role?: Input.Role | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfAccount;
  };
  /** One `UsedReference` by its key. */
  "registry_getReference": {
    params: {
      /** The sender of the transaction. */
      account: Input.Address;
      /** The sender's own name for it. Only one that succeeded has a record. */
      reference: string;
    };
    result: Json.FoundUsedReference;
  };
  /** The references under which transactions have succeeded. */
  "registry_listReferences": {
    params: {
      /** Those that this sender has used. */
      account?: Input.Address | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfUsedReference;
  };
  /** One `Participant` by its key. */
  "registry_getParticipant": {
    params: {
      /** The keyed hash that stands for the participant on the chain. */
      id: Input.ParticipantId;
    };
    result: Json.FoundParticipant;
  };
  /** Registered participants, by id. */
  "registry_listParticipants": {
    params: {
      /** Those linked to this account. */
      account?: Input.Address | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfParticipant;
  };
  /** One `Accreditation` by its key. */
  "registry_getAccreditation": {
    params: {
      /** Who was accredited. */
      participant: Input.ParticipantId;
      /** The part in a batch that it was accredited for. */
      role: Input.PartyRole;
    };
    result: Json.FoundAccreditation;
  };
  /** Accreditations, by participant. */
  "registry_listAccreditations": {
    params: {
      /** Those of this participant, one for each role. */
      participant?: Input.ParticipantId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfAccreditation;
  };
  /** One `MethodologyRecord` by its key. */
  "registry_getMethodology": {
    params: {
      /** Its name and version. */
      id: Input.MethodologyId;
    };
    result: Json.FoundMethodologyRecord;
  };
  /** Methodologies, by name and then version. */
  "registry_listMethodologies": {
    params: {
      /** The versions of this methodology. */
      name?: string | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfMethodologyRecord;
  };
  /** One `MassIdRecord` by its key. */
  "registry_getMassId": {
    params: {
      /** The batch's own id, not the number that it was recorded under. */
      id: Input.MassId;
    };
    result: Json.FoundMassIdRecord;
  };
  /** MassIDs, in the order that they were submitted. */
  "registry_listMassIds": {
    params: {
      /** Those for which this is the furthest stage reached. */
      stage?: Input.Stage | null;
      /** The one recorded under this number. */
      number?: number | null;
      /** Those that this account submitted. */
      submitter?: Input.Address | null;
      /** Those that name this participant, in any role. */
      participant?: Input.ParticipantId | null;
      /** Those finished, and not audited under this methodology since they last changed. */
      awaiting_audit?: Input.MethodologyId | null;
      /** Those recorded, with a passed audit under this methodology and no certificate on it. */
      awaiting_certificate?: string | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfMassIdRecord;
  };
  /** One `Load` by its key. */
  "registry_getLoad": {
    params: {
      /** The recycler, minute of drop-off and gross weight that tell one truckload from another. */
      key: Input.LoadKey;
    };
    result: Json.FoundLoad;
  };
  /** Weighed loads, by recycler and then time. */
  "registry_listLoads": {
    params: {
      /** Those delivered to this recycler. */
      recycler?: Input.ParticipantId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfLoad;
  };
  /** One `Certificate` by its key. */
  "registry_getCertificate": {
    params: {
      /** The number that it was issued under. */
      id: Input.CertificateId;
    };
    result: Json.FoundCertificate;
  };
  /** Certificates, by number. */
  "registry_listCertificates": {
    params: {
      /** Those whose credits are of this symbol. */
      symbol?: Input.Symbol | null;
      /** Those of this kind. */
      kind?: Input.CertificateKind | null;
      /** Those whose vintage is this year. */
      vintage?: number | null;
      /** Those issued for this batch. */
      mass_id?: Input.MassId | null;
      /** Those in this collection. */
      collection?: string | null;
      /** If true, only those that have been revoked; if false, only the rest. */
      revoked?: boolean | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfCertificate;
  };
  /** One `CreditSymbol` by its key. */
  "registry_getSymbol": {
    params: {
      /** A credit symbol, such as `C-BIOW`. */
      symbol: Input.Symbol;
    };
    result: Json.FoundCreditSymbol;
  };
  /** Credit symbols, in alphabetical order. */
  "registry_listSymbols": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfCreditSymbol;
  };
  /** One `Balance` by its key. */
  "registry_getHolding": {
    params: {
      /** An account, the vault, the buffer or an escrow. */
      holder: Input.Holder;
      /** USDC, GOV, the credits of one certificate, or a pool's shares. */
      asset: Input.Asset;
    };
    result: Json.FoundBalance;
  };
  /** Balances that are not zero, by holder and then asset. */
  "registry_listHoldings": {
    params: {
      /** Those of this account or escrow, or of the vault or the buffer. */
      holder?: Input.Holder | null;
      /** Those of this asset: USDC, GOV, the credits of one certificate, or a pool's shares. */
      asset?: Input.Asset | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfBalance;
  };
  /** One `Deposit` by its key. */
  "registry_getDeposit": {
    params: {
      /** The name that the treasurer recorded the deposit under. */
      reference: string;
    };
    result: Json.FoundDeposit;
  };
  /** USDC deposits, by reference. */
  "registry_listDeposits": {
    params: {
      /** Those credited to this account. */
      account?: Input.Address | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfDeposit;
  };
  /** One `Withdrawal` by its key. */
  "registry_getWithdrawal": {
    params: {
      /** The number that it got when it was requested. */
      id: Input.WithdrawalId;
    };
    result: Json.FoundWithdrawal;
  };
  /** USDC withdrawals, by number. */
  "registry_listWithdrawals": {
    params: {
      /** Those that this account requested. */
      account?: Input.Address | null;
      /** Those that have this status now. */
      status?: Input.WithdrawalStatus | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfWithdrawal;
  };
  /** One `Collection` by its key. */
  "registry_getCollection": {
    params: {
      /** The name that it was created under. */
      name: string;
    };
    result: Json.FoundCollection;
  };
  /** Collections, by name. */
  "registry_listCollections": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfCollection;
  };
  /** One `Offer` by its key. */
  "registry_getOffer": {
    params: {
      /** The number that it got when it was made. */
      id: Input.OfferId;
    };
    result: Json.FoundOffer;
  };
  /** Offers, by number; or, for the open offers of one symbol, cheapest first. */
  "registry_listOffers": {
    params: {
      /** Those that sell this symbol. */
      symbol?: Input.Symbol | null;
      /** If true, only those neither closed nor expired by the node's clock; if false, only the rest. */
      open?: boolean | null;
      /** Those that have this holder as their seller. */
      seller?: Input.Holder | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfOffer;
  };
  /** One `Purchase` by its key. */
  "registry_getPurchase": {
    params: {
      /** The number on its receipt. */
      id: Input.PurchaseId;
    };
    result: Json.FoundPurchase;
  };
  /** Purchases, by number. */
  "registry_listPurchases": {
    params: {
      /** Those that this account made. */
      buyer?: Input.Address | null;
      /** Those of credits of this symbol. */
      symbol?: Input.Symbol | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfPurchase;
  };
  /** One `Rewards` by its key. */
  "registry_getRewardRoot": {
    params: {
      /** The purchase whose rewards the root commits to. */
      purchase: Input.PurchaseId;
    };
    result: Json.FoundRewards;
  };
  /** The Merkle roots of purchases' rewards, by purchase. */
  "registry_listRewardRoots": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfRewards;
  };
  /** One `Claim` by its key. */
  "registry_getClaim": {
    params: {
      /** The purchase that the reward came from. */
      purchase: Input.PurchaseId;
      /** The allocation's place among that purchase's, from 0. Only one that has been paid has a record. */
      index: number;
    };
    result: Json.FoundClaim;
  };
  /** Rewards that have been paid, by purchase. */
  "registry_listClaims": {
    params: {
      /** Those from this purchase. */
      purchase?: Input.PurchaseId | null;
      /** Those paid to this account. */
      account?: Input.Address | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfClaim;
  };
  /** One `Retirement` by its key. */
  "registry_getRetirement": {
    params: {
      /** The number on its receipt. */
      id: Input.RetirementId;
    };
    result: Json.FoundRetirement;
  };
  /** Retirements, by number. */
  "registry_listRetirements": {
    params: {
      /** Whose credits they were. */
      account?: Input.Address | null;
      /** The beneficiary's name or identifier, in any case. */
      beneficiary?: string | null;
      /** Those of credits of this symbol. */
      symbol?: Input.Symbol | null;
      /** Made at or after this time. */
      from?: Input.Timestamp | null;
      /** Made before this time. */
      until?: Input.Timestamp | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfRetirement;
  };
  /** One `Project` by its key. */
  "registry_getProject": {
    params: {
      /** The number that it got when it was registered. */
      id: Input.ProjectId;
    };
    result: Json.FoundProject;
  };
  /** Removal projects, by number. */
  "registry_listProjects": {
    params: {
      /** Those whose certificates this account issues. */
      account?: Input.Address | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfProject;
  };
  /** One `Report` by its key. */
  "registry_getReport": {
    params: {
      /** The number that it got when it was approved. */
      id: Input.ReportId;
    };
    result: Json.FoundReport;
  };
  /** Approved monitoring reports, by number. */
  "registry_listReports": {
    params: {
      /** Those on this project. */
      project?: Input.ProjectId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfReport;
  };
  /** One `Proposal` by its key. */
  "registry_getProposal": {
    params: {
      /** The number that it got when it was made. */
      id: Input.ProposalId;
    };
    result: Json.FoundProposal;
  };
  /** Governance proposals, by number. */
  "registry_listProposals": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfProposal;
  };
  /** One `Voter` by its key. */
  "registry_getVoter": {
    params: {
      /** The account whose recent votes are wanted. */
      account: Input.Address;
    };
    result: Json.FoundVoter;
  };
  /** Accounts that have voted, with their recent votes. */
  "registry_listVoters": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfVoter;
  };
  /** One `Vesting` by its key. */
  "registry_getVesting": {
    params: {
      /** The number that it got when it was funded. */
      id: Input.VestingId;
    };
    result: Json.FoundVesting;
  };
  /** Vestings, by number. */
  "registry_listVestings": {
    params: {
      /** Those that this account funded. */
      funder?: Input.Address | null;
      /** Those that release to this account. */
      recipient?: Input.Address | null;
      /** If true, only those with something still unreleased; if false, only the rest. */
      open?: boolean | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfVesting;
  };
  /** One `Mandate` by its key. */
  "registry_getMandate": {
    params: {
      /** The number that it got when it was granted. */
      id: Input.MandateId;
    };
    result: Json.FoundMandate;
  };
  /** Retirement mandates, by number. */
  "registry_listMandates": {
    params: {
      /** Those over this account's credits. */
      holder?: Input.Address | null;
      /** Those that let this account retire for another. */
      agent?: Input.Address | null;
      /** If true, only those neither ended nor expired by the node's clock; if false, only the rest. */
      open?: boolean | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfMandate;
  };
  /** One `MandateUse` by its key. */
  "registry_getMandateUse": {
    params: {
      /** The mandate that was used. */
      mandate: Input.MandateId;
      /** The agent's own name for that use. */
      reference: string;
    };
    result: Json.FoundMandateUse;
  };
  /** The references that mandates have been used under. */
  "registry_listMandateUses": {
    params: {
      /** Those of this mandate. */
      mandate?: Input.MandateId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfMandateUse;
  };
  /** One `Bundle` by its key. */
  "registry_getBundle": {
    params: {
      /** The number that it got when it was packed. */
      id: Input.BundleId;
    };
    result: Json.FoundBundle;
  };
  /** Bundles, by number. */
  "registry_listBundles": {
    params: {
      /** Those that belong to this account. */
      owner?: Input.Address | null;
      /** Those that have this status now. */
      status?: Input.BundleStatus | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfBundle;
  };
  /** One `Reserves` by its key. */
  "registry_getReserves": {
    params: {
      /** The number that the custodian's commitment got on the chain. */
      id: Input.ReservesId;
    };
    result: Json.FoundReserves;
  };
  /** Custodians' commitments to their clients' balances, by number. */
  "registry_listReserves": {
    params: {
      /** Those that this account made. */
      custodian?: Input.Address | null;
      /** Those for balances of this symbol. */
      symbol?: Input.Symbol | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfReserves;
  };
  /** One `Bridged` by its key. */
  "registry_getBridged": {
    params: {
      /** The certificate that the credits were bridged in as. */
      certificate: Input.CertificateId;
    };
    result: Json.FoundBridged;
  };
  /** The source's side of bridged certificates, by certificate. */
  "registry_listBridged": {
    params: {
      /** Those whose serials are in this numbering at their source. */
      numbering?: Input.Numbering | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfBridged;
  };
  /** One `Spent` by its key. */
  "registry_getSpent": {
    params: {
      /** The scope of the range's serial numbers at their source. */
      numbering: Input.Numbering;
      /** The last serial number of the range. One from inside it finds nothing. */
      last: number;
    };
    result: Json.FoundSpent;
  };
  /** Ranges that their source has retired or cancelled, in order within each numbering. */
  "registry_listSpent": {
    params: {
      /** Those whose serials are in this numbering at their source. */
      numbering?: Input.Numbering | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfSpent;
  };
  /** One `Outbound` by its key. */
  "registry_getOutbound": {
    params: {
      /** The number that it got when the serials were sent back. */
      id: Input.OutboundId;
    };
    result: Json.FoundOutbound;
  };
  /** Serials sent back to their source, by number. */
  "registry_listOutbound": {
    params: {
      /** Those that this account sent back. */
      account?: Input.Address | null;
      /** Those taken from this certificate. */
      certificate?: Input.CertificateId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfOutbound;
  };
  /** One `Delivery` by its key. */
  "registry_getDelivery": {
    params: {
      /** The withdrawal to the source. One that is pending has no record. */
      outbound: Input.OutboundId;
    };
    result: Json.FoundDelivery;
  };
  /** How withdrawals to the source ended, by withdrawal. */
  "registry_listDeliveries": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfDelivery;
  };
  /** One `Stamp` by its key. */
  "registry_getStamp": {
    params: {
      /** What may have changed. It has no record if it has not, under protocol 2. */
      matter: Input.Matter;
    };
    result: Json.FoundStamp;
  };
  /** When each matter that decisions rest on last changed. */
  "registry_listStamps": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfStamp;
  };
  /** One `Ceiling` by its key. */
  "registry_getCeiling": {
    params: {
      /** The business that it binds. */
      participant: Input.ParticipantId;
      /** Recycler or generator. */
      role: Input.PartyRole;
    };
    result: Json.FoundCeiling;
  };
  /** Monthly ceilings, by participant. */
  "registry_listCeilings": {
    params: {
      /** Those of this participant, one for each role. */
      participant?: Input.ParticipantId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfCeiling;
  };
  /** One `Analysis` by its key. */
  "registry_getAnalysis": {
    params: {
      /** Whose waste was analysed. */
      generator: Input.ParticipantId;
      /** The code of that waste. */
      waste_code: string;
    };
    result: Json.FoundAnalysis;
  };
  /** Analyses of waste, by generator. */
  "registry_listAnalyses": {
    params: {
      /** Those of this generator, one for each waste code. */
      generator?: Input.ParticipantId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfAnalysis;
  };
  /** One `Tally` by its key. */
  "registry_getTally": {
    params: {
      /** The recycler or the generator. */
      participant: Input.ParticipantId;
      /** What is added up. */
      measure: Input.Measure;
      /** Counted in UTC from January 1970, which is 0. */
      month: number;
    };
    result: Json.FoundTally;
  };
  /** What has passed an audit, by participant, measure and month. */
  "registry_listTallies": {
    params: {
      /** Those of this recycler or generator. */
      participant?: Input.ParticipantId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfTally;
  };
  /** One `Payout` by its key. */
  "registry_getPayout": {
    params: {
      /** The hash of its reference, trimmed and in lower case. */
      key: Input.Hash;
    };
    result: Json.FoundPayout;
  };
  /** The payments that have settled withdrawals. */
  "registry_listPayouts": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfPayout;
  };
  /** One `Story` by its key. */
  "registry_getStory": {
    params: {
      /** One with no ticket, that was never amended or rejected, has no record. */
      mass_id: Input.MassId;
    };
    result: Json.FoundStory;
  };
  /** Batches' tickets and histories, by MassID. */
  "registry_listStories": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfStory;
  };
  /** One `Hold` by its key. */
  "registry_getHold": {
    params: {
      /** A batch or a participant. */
      on: Input.Held;
    };
    result: Json.FoundHold;
  };
  /** Holds, lifted ones too. */
  "registry_listHolds": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfHold;
  };
  /** One `Cover` by its key. */
  "registry_getCover": {
    params: {
      /** A revoked one. */
      certificate: Input.CertificateId;
    };
    result: Json.FoundCover;
  };
  /** What has replaced revoked certificates' retired credits. */
  "registry_listCovers": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfCover;
  };
  /** One `Forfeit` by its key. */
  "registry_getForfeit": {
    params: {
      /** The purchase that made the allocation. */
      purchase: Input.PurchaseId;
      /** The allocation's place, counted from 0. */
      index: number;
    };
    result: Json.FoundForfeit;
  };
  /** What has been taken from allocations. */
  "registry_listForfeits": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfForfeit;
  };
  /** One `Alias` by its key. */
  "registry_getAlias": {
    params: {
      /** The id of the other spelling. */
      alias: Input.ParticipantId;
    };
    result: Json.FoundAlias;
  };
  /** Aliases, withdrawn ones too. */
  "registry_listAliases": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfAlias;
  };
  /** One `StandingOrder` by its key. */
  "registry_getStandingOrder": {
    params: {
      /** The account that left it. */
      account: Input.Address;
    };
    result: Json.FoundStandingOrder;
  };
  /** Standing orders, ended ones too. */
  "registry_listStandingOrders": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfStandingOrder;
  };
  /** One `FreshLink` by its key. */
  "registry_getFreshLink": {
    params: {
      /** One that a registrar has linked under protocol 2. */
      participant: Input.ParticipantId;
    };
    result: Json.FoundFreshLink;
  };
  /** The links that registrars have made, and whether each can still be corrected. */
  "registry_listFreshLinks": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfFreshLink;
  };
  /** Many batches' stories at once. Each is null if it has none. */
  "registry_getStories": {
    params: {
      /** At most 1,000. The reply is in the same order. */
      ids: readonly Input.MassId[];
    };
    result: (Json.Story | null)[];
  };
  /** Each transaction that has brought USDC in, paid it out, or moved it to or from an escrow, in order. */
  "registry_listMoney": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfMoneyEntry;
  };
  /** Batches in brief, with their tickets and their credits, in the order that they were submitted. */
  "registry_listBatchLines": {
    params: {
      /** Only those that list it, in any role. */
      participant?: Input.ParticipantId | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfBatchLine;
  };
  /** One `Acceptance` by its key. */
  "registry_getAcceptance": {
    params: {
      /** One that no treasurer has accepted has no record. */
      withdrawal: Input.WithdrawalId;
    };
    result: Json.FoundAcceptance;
  };
  /** Which treasurer took on each withdrawal of USDC. */
  "registry_listAcceptances": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfAcceptance;
  };
  /** One `WithdrawnReport` by its key. */
  "registry_getWithdrawnReport": {
    params: {
      /** One that still counts has no record. */
      report: Input.ReportId;
    };
    result: Json.FoundWithdrawnReport;
  };
  /** The reports that no longer count, by number. */
  "registry_listWithdrawnReports": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfWithdrawnReport;
  };
  /** One `CurrentReserves` by its key. */
  "registry_getCurrentReserves": {
    params: {
      /** The account that holds the credits. */
      custodian: Input.Address;
      /** The kind of credit. */
      symbol: Input.Symbol;
    };
    result: Json.FoundCurrentReserves;
  };
  /** Each custodian's current commitment for each symbol. */
  "registry_listCurrentReserves": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfCurrentReserves;
  };
  /** Supply totals, by symbol and then vintage. */
  "registry_listSupplies": {
    params: {
      /** The vintages of this symbol. */
      symbol?: Input.Symbol | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfSupply;
  };
  /** Offers, with what each can really sell now. Those that are not closed come by symbol and then cheapest first, less the vault's expired ones. */
  "registry_listAvailability": {
    params: {
      /** Those that sell this symbol. */
      symbol?: Input.Symbol | null;
      /** If true, every offer that there has been, by number. */
      all?: boolean | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfAvailability;
  };
  /** One `Pool` by its key. */
  "registry_getPool": {
    params: {
      /** Such as `P-BIOW`. */
      name: Input.PoolName;
    };
    result: Json.FoundPool;
  };
  /** Pools, by name. */
  "registry_listPools": {
    params: {
      /** Those that hold this kind of credit. */
      symbol?: Input.Symbol | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfPool;
  };
  /** One `Market` by its key. */
  "registry_getMarket": {
    params: {
      /** The pool whose shares it trades. */
      pool: Input.PoolName;
    };
    result: Json.FoundMarket;
  };
  /** The markets that have been opened, by pool. `tx_simulate` gives the exact quote of any trade. */
  "registry_listMarkets": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfMarket;
  };
  /** One `Liquidity` by its key. */
  "registry_getLiquidity": {
    params: {
      /** The market's pool. */
      pool: Input.PoolName;
      /** Who added it. */
      account: Input.Address;
    };
    result: Json.FoundLiquidity;
  };
  /** Accounts' parts of markets, less those that are empty. */
  "registry_listLiquidity": {
    params: {
      /** Those of this pool's market. */
      pool?: Input.PoolName | null;
      /** Those of this account. */
      account?: Input.Address | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfLiquidity;
  };
  /** The unrevoked credits that pools hold, added up by vintage and then by origin. */
  "registry_listPoolStocks": {
    params: {
      /** Those of this pool. */
      pool?: Input.PoolName | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfPoolStock;
  };
  /** A market's swaps, oldest first. */
  "registry_listSwaps": {
    params: {
      /** Required. */
      pool?: Input.PoolName | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfSwap;
  };
  /** One loan, as it stands now. */
  "registry_getLoan": {
    params: {
      /** The number that it got when it was requested. */
      id: Input.LoanId;
    };
    result: Json.FoundLoanStanding;
  };
  /** Loans as they stand now, by number. */
  "registry_listLoans": {
    params: {
      /** Those that this account asked for, funded, or is named to fund. */
      party?: Input.Address | null;
      /** Those at this stage. */
      status?: Input.LoanStatus | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfLoanStanding;
  };
  /** One `Link` by its key. */
  "registry_getLink": {
    params: {
      /** What this network calls it. */
      name: Input.LinkName;
    };
    result: Json.FoundLink;
  };
  /** Links to other networks, by name. */
  "registry_listLinks": {
    params: {
      /** The one that leads to this chain. */
      chain?: Input.Hash | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfLink;
  };
  /** One `FarValidators` by its key. */
  "registry_getFarValidators": {
    params: {
      /** The link that trusts them. */
      link: Input.LinkName;
    };
    result: Json.FoundFarValidators;
  };
  /** The validators that each link trusts now. */
  "registry_listFarValidators": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfFarValidators;
  };
  /** One `FarHeader` by its key. */
  "registry_getFarHeader": {
    params: {
      /** The link that it was proved to. */
      link: Input.LinkName;
      /** How often that link had been thawed by then. */
      era: number;
      /** Its height on the far chain. */
      height: number;
    };
    result: Json.FoundFarHeader;
  };
  /** The far headers that have been proved, by link, era and height. */
  "registry_listFarHeaders": {
    params: {
      /** Those of this link, in the order that they were proved. */
      link?: Input.LinkName | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfFarHeader;
  };
  /** One `Passport` by its key. */
  "registry_getPassport": {
    params: {
      /** One of this network's own, whose credits have been sent over a link. */
      certificate: Input.CertificateId;
    };
    result: Json.FoundPassport;
  };
  /** The passports of certificates whose credits have been sent over a link, by number. */
  "registry_listPassports": {
    params: {
      /** Those whose labels or revocation changed in this block or later, in the order that they last did. */
      revised_since?: number | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfPassport;
  };
  /** One `Mirror` by its key. */
  "registry_getMirror": {
    params: {
      /** The link that it came over. */
      link: Input.LinkName;
      /** The certificate's number at home. */
      home: Input.CertificateId;
    };
    result: Json.FoundMirror;
  };
  /** The far certificates that are known here, by link and by their numbers at home. */
  "registry_listMirrors": {
    params: {
      /** Those that came over this link. */
      link?: Input.LinkName | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfMirror;
  };
  /** One `Packet` by its key. */
  "registry_getPacket": {
    params: {
      /** The chain that it is for. */
      chain: Input.Hash;
      /** Its number. */
      sequence: number;
    };
    result: Json.FoundPacket;
  };
  /** The packets that this network has sent, by chain and number. */
  "registry_listPackets": {
    params: {
      /** Those for this chain. */
      chain?: Input.Hash | null;
      /** Those that are pending, or those that are not. */
      pending?: boolean | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfPacket;
  };
  /** One `Arrival` by its key. */
  "registry_getArrival": {
    params: {
      /** The chain that sent the packet. */
      chain: Input.Hash;
      /** Its number there. */
      sequence: number;
    };
    result: Json.FoundArrival;
  };
  /** What came of the packets that other networks sent, by chain and number. */
  "registry_listArrivals": {
    params: {
      /** Those from this chain. */
      chain?: Input.Hash | null;
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfArrival;
  };
  /** One `LinkedReceipt` by its key. */
  "registry_getLinkedReceipt": {
    params: {
      /** The number of the receipt on this network. */
      retirement: Input.RetirementId;
    };
    result: Json.FoundLinkedReceipt;
  };
  /** For each retirement of mirrors, here or on a linked network, its counterpart there. */
  "registry_listLinkedReceipts": {
    params: {
      /** The `next` of the page before. */
      cursor?: Input.Bytes | null;
      /** At most 1,000; 100 if absent. */
      limit?: number | null;
      /** Last first. */
      descending?: boolean;
    };
    result: Json.PageOfLinkedReceipt;
  };
}

/** The parameters that hold decimal figures, each with its type or that of its items. */
export const WITH_FIGURES: Partial<Record<keyof Methods, [param: string, type: string][]>> = {
  "tx_simulate": [["actions","Action"]],
  "registry_findDuplicates": [["batches","Batch"]],
};
