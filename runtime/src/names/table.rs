//! The numbers of the tables of records, and of the indexes over them.

use macro_rules_attribute::apply;

use crate::value::{KeyPart, key_under};

/// The lowest first byte of an index entry's key.
pub(crate) const FIRST_INDEX: u8 = 0x80;
/// The indexes from here on cost a writer nothing, so they can list what earlier protocols wrote.
const FIRST_FREE_INDEX: u8 = 0x83;
/// The indexes from here on serve queries.
const FIRST_QUERY_INDEX: u8 = 0x90;

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident = $number:literal,)*) => {
        /// The first byte of a record's key.
        #[apply(word)]
        pub enum Table { $($(#[$doc])* $table = $number,)* }

        const _: () = assert!($($number < FIRST_INDEX)&&*, "from there on, a key is an index entry's");

        impl Table {
            /// Every table, in the order of their numbers.
            pub const ALL: &[Table] = &[$(Table::$table),*];

            /// The table that `key` is in, or `None` for an index entry.
            #[inline]
            pub fn of(key: &[u8]) -> Option<Self> {
                match key.first()? {
                    $($number => Some(Table::$table),)*
                    _ => None,
                }
            }
        }
    };
}

tables! {
    /// What was fixed when the network was founded.
    Charter = 1,
    /// The latest block's height and time.
    Clock = 2,
    /// The last number given in each series.
    Counter = 3,
    /// The next nonce in each lane that an account has used.
    Nonce = 4,
    /// The references under which each sender's transactions have succeeded.
    Reference = 5,
    /// The validators of the next block, as one record.
    Validators = 6,
    /// The value of every parameter, as one record.
    Parameters = 7,
    /// The version of the rules, and the latest upgrade.
    Protocol = 8,
    /// Whether the registry is paused, and when a pauser may next pause it.
    Pause = 9,
    /// Proposals to governance, with the support that each has.
    Proposal = 10,
    /// Each account's recent votes, which lock its GOV.
    Voter = 11,
    /// The keys, country and roles at each address, and whether it is frozen.
    Account = 12,
    /// Each registered participant's size and payout account.
    Participant = 13,
    /// Each facility's latest accreditation in each role.
    Accreditation = 14,
    /// Every version of every methodology, retired ones included.
    Methodology = 15,
    /// Batches of waste, with their audits.
    MassId = 16,
    /// Weighed truckloads, and how much of each has been claimed.
    Load = 17,
    /// Each issue of credits, with its origin and what has become of them.
    Certificate = 18,
    /// The kinds of credit, with their floor prices and country rules.
    Symbol = 19,
    /// What each holder has of each asset.
    Balance = 20,
    /// Where the credits of each symbol and vintage are, in total.
    Supply = 21,
    /// The totals of USDC deposited and paid out.
    Treasury = 22,
    /// The payments of USDC that have been credited, by reference.
    Deposit = 23,
    /// Requests to pay USDC out, pending or closed.
    Withdrawal = 24,
    /// The named groups of certificates that an offer can be limited to.
    Collection = 25,
    /// The vault's offers and resellers', open or closed.
    Offer = 26,
    /// The receipts of purchases.
    Purchase = 27,
    /// The Merkle root and the total of each purchase's allocations.
    Rewards = 28,
    /// The allocations that have been paid.
    Claim = 29,
    /// The receipts of retirements.
    Retirement = 30,
    /// Removal projects, with the terms that they were endorsed on.
    Project = 31,
    /// What verifiers found that projects removed, period by period.
    Report = 32,
    /// Credits set aside in tranches, and what each has yet to release.
    Vesting = 33,
    /// Agents' permissions to retire other accounts' credits.
    Mandate = 34,
    /// The retirement made under each reference of a mandate.
    MandateUse = 35,
    /// The name, owner and status of credits packed to change hands as one.
    Bundle = 36,
    /// Custodians' commitments to their clients' balances.
    Reserves = 37,
    /// The source's side of each bridged certificate.
    BridgedCertificate = 38,
    /// Ranges of serials that their source has retired or cancelled.
    Spent = 39,
    /// Ranges of serials that have been sent back to their source.
    Outbound = 40,
    /// The other registries' methodologies that governance keeps out, as one record.
    Blocklist = 41,
    /// When each matter that decisions rest on last changed.
    Stamp = 42,
    /// The most that each recycler can take in a month, and that each generator produces.
    Ceiling = 43,
    /// What laboratories found of the carbon in generators' waste.
    Analysis = 44,
    /// What has passed an audit, by participant and month.
    Tally = 45,
    /// The payments that have settled withdrawals, by reference.
    Payout = 46,
    /// The reports that no longer count.
    WithdrawnReport = 47,
    /// Each custodian's current commitment for each symbol.
    CurrentReserves = 48,
    /// How each range that was sent back to its source ended.
    Delivery = 49,
    /// Which treasurer took on each withdrawal of USDC.
    Acceptance = 50,
    /// Each batch's ticket, and what has been amended or rejected of it.
    Story = 51,
    /// The batches and participants whose credits have been kept off sale.
    Hold = 52,
    /// What has replaced each revoked certificate's retired credits.
    Cover = 53,
    /// What has been taken from allocations, for revoked certificates.
    Forfeit = 54,
    /// Other spellings of participants' names.
    Alias = 55,
    /// Where accounts want their USDC paid out.
    StandingOrder = 56,
    /// Whether each link that a registrar made can still be corrected.
    FreshLink = 57,
    /// Pools, with their terms, their shares and the credits that back those.
    Pool = 58,
    /// The unrevoked credits in each pool, by vintage and origin.
    PoolStock = 59,
    /// The reserves that each pool's shares are swapped against.
    Market = 60,
    /// Each account's part of each market.
    Liquidity = 61,
    /// Loans against credits, from their request to their end.
    Loan = 62,
    /// How long the registry has been paused in all, as one record.
    PausedTime = 63,
    /// Links to other networks, with their limits, their totals and how they stand.
    Link = 64,
    /// The validators of each linked network, as last proved.
    FarValidators = 65,
    /// The headers of linked networks that have been proved.
    FarHeader = 66,
    /// What each certificate that has been sent over a link is, for the far side to read.
    Passport = 67,
    /// The far networks' passports that have been proved here, each with its mirror certificate.
    Mirror = 68,
    /// What has been sent over links, and what became of it.
    Packet = 69,
    /// What came of each packet that a linked network sent.
    Arrival = 70,
    /// For each retirement of mirrors, its counterpart on the other network.
    LinkedReceipt = 71,
}

impl Table {
    /// The whole key of a record: this table's number, then the record's own key.
    pub fn key(self, key: &impl KeyPart) -> Vec<u8> {
        key_under(self as u8, key)
    }
}

/// The first byte of an index entry's key.
///
/// Execution reads those below 0x90, so they are part of the protocol. The rest serve queries: they are unmetered and
/// invisible to execution, so a release can add one without forking the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Index {
    /// Balances of credits by holder, symbol and vintage, less those that are empty or swept aside.
    HoldingsByAge = 0x80,
    /// The vault's balances by collection, symbol and vintage, less those that are empty.
    CollectionStockByAge = 0x81,
    /// Bridged ranges by numbering, and then by the last serial that has not been sent back.
    LiveSerials = 0x82,
    /// MassIDs that have passed, been rejected or been revoked, by their load's recycler, weights and time.
    MassIdsByLoad = 0x83,
    /// Deposits that have not been wholly reversed, under their reference, whatever its case.
    DepositsByReference = 0x84,
    /// Mandates, by holder, agent and symbol.
    MandatesByParties = 0x85,
    /// Projects, under their name, whatever its case, accents and punctuation.
    ProjectsByName = 0x86,
    /// Each project's reports, oldest first.
    ReportsByProject = 0x87,
    /// Reports that have evidence, under the hash of all of it.
    ReportsByEvidence = 0x88,
    /// Ranges sent back to their source, by numbering and then by last serial.
    OutboundBySerials = 0x89,
    /// Commitments to reserves, by custodian and symbol, oldest first.
    ReservesByCustodian = 0x8a,
    /// The holds that are in force.
    HoldsInForce = 0x8b,
    /// Pools, under the symbol of their credits.
    PoolsBySymbol = 0x8c,
    /// Links, under the chain that they lead to.
    LinksByChain = 0x8d,

    /// Accounts, under each of their present keys.
    AccountsByKey = 0x90,
    /// Participants that have a payout account, under its address.
    ParticipantsByAccount = 0x91,
    /// MassIDs by stage, and then in order of submission.
    MassIdsByStage = 0x92,
    /// Recorded MassIDs, in the order that they were recorded.
    MassIdsByNumber = 0x93,
    /// Recorded MassIDs whose passed audit awaits a certificate, by the methodology's name and then by number.
    MassIdsToCertify = 0x94,
    /// Recorded MassIDs, under the CID of their provenance document.
    MassIdsByDocument = 0x95,
    /// The certificates issued on each MassID, revoked ones included.
    CertificatesByMassId = 0x96,
    /// Certificates, under the name of each collection that they are in.
    CertificatesByCollection = 0x97,
    /// Certificates, under the CID of their provenance document.
    CertificatesByDocument = 0x98,
    /// Offers that are not closed, by symbol and then cheapest first. Expired ones stay until they are closed.
    OpenOffersBySymbol = 0x99,
    /// Each account's purchases, oldest first.
    PurchasesByBuyer = 0x9a,
    /// Purchases, under the CID of their provenance document.
    PurchasesByDocument = 0x9b,
    /// Retirements, under the account whose credits they were.
    RetirementsByAccount = 0x9c,
    /// Retirements, under the hash of the beneficiary's name and of any identifier, whatever their case. It is kept for
    /// the databases that have it; queries read [`Self::RetirementsByName`].
    RetirementsByBeneficiary = 0x9d,
    /// Retirements, under the CID of their provenance document.
    RetirementsByDocument = 0x9e,
    /// Every MassID, in the order that they were submitted.
    MassIdsBySubmission = 0x9f,
    /// The resale offers, vestings, bundles and loans that are still open, under the account that they go back to.
    EscrowsByOwner = 0xa0,
    /// Retirements, under their beneficiary's name and identifier, however those are punctuated.
    RetirementsByName = 0xa1,
    /// Retirements, bundles, collections, projects and bridged ranges, by table and then from each word of their names.
    Names = 0xa2,
    /// MassIDs under each participant that they list, in order of submission.
    MassIdsByParticipant = 0xa3,
    /// MassIDs that have been recycled, by the year of that and then in order of submission.
    MassIdsByVintage = 0xa4,
    /// Certificates, by vintage and then symbol.
    CertificatesByVintage = 0xa5,
    /// The certificates that have been revoked.
    RevokedCertificates = 0xa6,
    /// Retirements, under each certificate that they took from.
    RetirementsByCertificate = 0xa7,
    /// Retirements, under their symbol.
    RetirementsBySymbol = 0xa8,
    /// Aliases that stand, under the participant that they mean.
    AliasesByParticipant = 0xa9,
    /// Accounts, under each of their roles.
    AccountsByRole = 0xaa,
    /// Vestings, under their recipient.
    VestingsByRecipient = 0xab,
    /// Mandates, under their agent.
    MandatesByAgent = 0xac,
    /// Withdrawals of USDC, under their account.
    WithdrawalsByAccount = 0xad,
    /// Ranges sent back to their source, under the account that sent them.
    OutboundByAccount = 0xae,
    /// Parts of markets that are not empty, under their account.
    LiquidityByAccount = 0xaf,
    /// Loans, under their borrower and under any lender.
    LoansByParty = 0xb0,
    /// Loans, under their status.
    LoansByStatus = 0xb1,
    /// The packets that are pending, by the chain that they are for.
    PendingPackets = 0xb2,
    /// Passports that have changed since they were made, by the block in which they last did.
    PassportsByRevision = 0xb3,
    /// Far headers, by link and by the block in which they were proved.
    FarHeadersByProof = 0xb4,
}

impl Index {
    /// Whether `key` is an entry of an index that execution never reads. Those sort after all other keys.
    pub fn serves_queries(key: &[u8]) -> bool {
        key.first().is_some_and(|first| *first >= FIRST_QUERY_INDEX)
    }

    pub(crate) fn serves_execution(key: &[u8]) -> bool {
        key.first().is_some_and(|first| (FIRST_INDEX..FIRST_QUERY_INDEX).contains(first))
    }

    pub(crate) fn is_metered(key: &[u8]) -> bool {
        key.first().is_some_and(|first| *first < FIRST_FREE_INDEX)
    }
}

/// The indexes that execution may read.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum MeteredIndex {
    HoldingsByAge = metered(Index::HoldingsByAge),
    CollectionStockByAge = metered(Index::CollectionStockByAge),
    LiveSerials = metered(Index::LiveSerials),
    MassIdsByLoad = metered(Index::MassIdsByLoad),
    DepositsByReference = metered(Index::DepositsByReference),
    MandatesByParties = metered(Index::MandatesByParties),
    ProjectsByName = metered(Index::ProjectsByName),
    ReportsByProject = metered(Index::ReportsByProject),
    ReportsByEvidence = metered(Index::ReportsByEvidence),
    OutboundBySerials = metered(Index::OutboundBySerials),
    ReservesByCustodian = metered(Index::ReservesByCustodian),
    HoldsInForce = metered(Index::HoldsInForce),
    PoolsBySymbol = metered(Index::PoolsBySymbol),
    LinksByChain = metered(Index::LinksByChain),
}

const fn metered(index: Index) -> u8 {
    assert!(FIRST_INDEX <= index as u8 && (index as u8) < FIRST_QUERY_INDEX, "execution may not read a query index");
    index as u8
}
