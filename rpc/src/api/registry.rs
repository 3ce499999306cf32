//! `registry_*` methods that draw on more than one record.

use std::collections::BTreeMap;

use daucus_runtime::bridge::Bridged;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::credit::{Benefit, Holder, Totals};
use daucus_runtime::custody::{CurrentReserves, Reserves, ReservesId};
use daucus_runtime::event::Event;
use daucus_runtime::link::{Link, LinkedReceipt, Mirror};
use daucus_runtime::mass_id::{Batch, MassId, MassIdRecord, Party, Stage, Story};
use daucus_runtime::offer::Offer;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::pool::Pool;
use daucus_runtime::project::{Project, Report};
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::retirement::{Retirement, RetirementId};
use daucus_runtime::revocation::Cover;
use daucus_runtime::reward::{ClaimReward, Payee};
use daucus_runtime::value::{Address, Amount, Bytes, DocumentCid, Grams, List, Reference, Symbol, Timestamp};

use super::TxReceipt;
use crate::limits;

method! {
    /// What a holder has of each symbol. One that holds over 10,000 certificates takes several calls, to be added up.
    "registry_getBalances" GetBalances {
        /// An account, the vault, the buffer or an escrow.
        pub holder: Holder,
        /// The `next` of the call before.
        pub cursor: Option<Bytes>,
    } -> Balances
}

method! {
    /// Where the credits of one symbol are, over all vintages.
    "registry_getSupply" GetSupply {
        /// A credit symbol, such as `C-BIOW`. An unknown one gives `not_found`.
        pub symbol: Symbol,
    } -> SymbolSupply
}

method! {
    /// Many MassIDs at once. Each is null if it is unknown.
    "registry_getMassIds" GetMassIds {
        /// At most 1,000. The reply is in the same order.
        pub ids: List<MassId, { limits::PAGE_ITEMS }>,
    } -> Vec<Option<MassIdRecord>>
}

method! {
    /// For each batch, a MassID that has passed, been rejected or been revoked, and that it is likely a duplicate of; or
    /// null.
    "registry_findDuplicates" FindDuplicates {
        /// At most 100. They need not be on the chain. The reply is in the same order.
        pub batches: List<Batch, { limits::DEFAULT_PAGE_ITEMS }>,
    } -> Vec<Option<MassId>>
}

method! {
    /// A provenance document, as the exact text that its CID is the hash of; or null.
    "registry_getDocument" GetDocument {
        /// As the record that the document describes gives it.
        pub cid: DocumentCid,
    } -> Option<String>
}

method! {
    /// A record with all that it rests on, back to the batches of waste.
    "registry_trace" GetTrace {
        /// The record to start from. An unknown one gives `not_found`.
        pub subject: Subject,
    } -> Trace
}

listing! {
    /// What purchases have allocated to a payee, each with the proof that claims it.
    "registry_listRewards" ListRewards {
        /// Required.
        payee: Payee,
        /// If true, only those that have been paid; if false, only those still to claim.
        claimed: bool,
    } -> Reward
}

listing! {
    /// The transactions that an account sent, or that changed it or its balances, oldest first.
    "registry_listHistory" ListHistory {
        /// Required.
        account: Address,
    } -> TxReceipt
}

listing! {
    /// The open resale offers, vestings, bundles and loans that would go back to an account, each as the holder of its
    /// credits.
    "registry_listEscrows" ListEscrows {
        /// Required.
        owner: Address,
    } -> Holder
}

reply! {
    /// What one holder has, added up by symbol.
    #[derive(Default)]
    pub struct Balances {
        /// The height of the block that this was read at.
        pub height: u64,
        /// Revoked credits are not counted here. A pool's shares are under its name, and not under its credits' symbol.
        pub balances: BTreeMap<Symbol, Amount>,
        /// The credits that it holds of revoked certificates, by symbol.
        pub revoked: BTreeMap<Symbol, Amount>,
        /// Set if there may be more to add: pass it as the `cursor` of another call.
        pub next: Option<Bytes>,
    }

    /// The totals of one credit symbol, over all vintages.
    pub struct SymbolSupply {
        /// The height of the block that this was read at.
        pub height: u64,
        /// The symbol that was asked for.
        pub symbol: Symbol,
        /// What a tonne of these credits stands for.
        pub benefit: Benefit,
        /// What the totals count: `tonnes recycled` or `tonnes CO2e`. Never add amounts of different units.
        pub unit: String,
        /// How much has been issued, and where it is now.
        #[serde(flatten)]
        pub totals: Totals,
    }

    /// What one transaction did to the registry's money.
    pub struct MoneyEntry {
        /// Its block.
        pub height: u64,
        /// That block's time.
        pub at: Timestamp,
        /// Its deposits, withdrawals, purchases, rewards, trades with markets and repayments. A balance of the genesis is
        /// a deposit named `genesis`.
        pub events: Vec<Event>,
    }

    /// A batch in brief, for a statement.
    pub struct BatchLine {
        /// Its id.
        pub mass_id: MassId,
        /// Absent if the chain was never told it.
        pub ticket: Option<Reference>,
        /// The time of its first event.
        pub at: Timestamp,
        /// Its final weight.
        pub weight_kg: Grams,
        /// The furthest that it has come.
        pub stage: Stage,
        /// Whether a verifier's rejection of it stands.
        pub rejected: bool,
        /// Each business, in each of its roles.
        pub participants: Vec<Party>,
        /// Every certificate that was issued on it.
        pub credits: Vec<BatchCredits>,
    }

    /// A certificate in brief.
    pub struct BatchCredits {
        /// Its number.
        pub certificate: CertificateId,
        /// What it issued.
        pub symbol: Symbol,
        /// In tonnes.
        pub amount: Amount,
        /// When it was issued.
        pub issued_at: Timestamp,
        /// Absent unless it is revoked.
        pub revoked_at: Option<Timestamp>,
    }

    /// One allocation of a purchase's rewards to a payee.
    pub struct Reward {
        /// Whether it has been paid already.
        pub claimed: bool,
        /// The USDC of the allocation that governance has taken. A claim pays the rest.
        #[serde(default)]
        pub forfeited: Amount,
        /// The action that claims it.
        pub claim: ClaimReward,
    }

    /// Something that can be traced.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Subject {
        /// A retirement, with its certificates and any purchase that it was part of.
        Retirement(RetirementId),
        /// A purchase, with the certificates that it drew on.
        Purchase(PurchaseId),
        /// A certificate, with what it was issued for.
        Certificate(CertificateId),
        /// A batch of waste, with the certificates that were issued for it.
        MassId(MassId),
        /// A custodian's commitment to its clients' balances, on its own.
        Reserves(ReservesId),
    }

    /// A record and all that it rests on. The parts that do not apply are null or empty.
    #[derive(Default)]
    pub struct Trace {
        /// The height of the block that this was read at.
        pub height: u64,
        /// Set if the subject is a retirement.
        pub retirement: Option<Retirement>,
        /// Set if the subject is a purchase, or a retirement that was part of one.
        pub purchase: Option<Purchase>,
        /// Each certificate that the subject is, draws on or gave rise to, by number.
        pub certificates: Vec<Certificate>,
        /// The batches of waste behind those certificates, or the one that is the subject.
        pub mass_ids: Vec<MassIdRecord>,
        /// The projects behind the removal certificates.
        pub projects: Vec<Project>,
        /// The monitoring reports that the removal certificates were issued for.
        pub reports: Vec<Report>,
        /// The source's side of each bridged certificate.
        pub bridged: Vec<Bridged>,
        /// Set if the subject is a custodian's commitment.
        pub reserves: Option<Reserves>,
        /// Which commitment of that custodian and symbol is the current one. Protocol 1 does not keep that.
        pub current_reserves: Option<CurrentReserves>,
        /// The tickets and histories of those MassIDs that have any.
        #[serde(default)]
        pub stories: Vec<Story>,
        /// For a retirement, what has replaced the retired credits of its revoked certificates.
        #[serde(default)]
        pub covers: Vec<Cover>,
        /// The certificates of the credits that stand for the retirement's own.
        #[serde(default)]
        pub replacements: Vec<Certificate>,
        /// Set if the subject is a commitment to a pool's shares.
        #[serde(default)]
        pub pool: Option<Pool>,
        /// What their homes have said of the mirror certificates.
        #[serde(default)]
        pub mirrors: Vec<Mirror>,
        /// The links that those came over, or that the retirement was asked for over.
        #[serde(default)]
        pub links: Vec<Link>,
        /// Set if the subject is a retirement of mirrors, here or on a linked network.
        #[serde(default)]
        pub linked_receipt: Option<LinkedReceipt>,
        /// The time of the block that this was read at, by which a link may have lapsed.
        #[serde(default)]
        pub time: Option<Timestamp>,
    }
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Retirement(id) => write!(f, "retirement {id}"),
            Self::Purchase(id) => write!(f, "purchase {id}"),
            Self::Certificate(id) => write!(f, "certificate {id}"),
            Self::MassId(id) => write!(f, "MassID {id}"),
            Self::Reserves(id) => write!(f, "reserves {id}"),
        }
    }
}

method! {
    /// Many batches' stories at once. Each is null if it has none.
    "registry_getStories" GetStories {
        /// At most 1,000. The reply is in the same order.
        pub ids: List<MassId, { limits::PAGE_ITEMS }>,
    } -> Vec<Option<Story>>
}

listing! {
    /// Each transaction that has brought USDC in, paid it out, or moved it to or from an escrow, in order.
    "registry_listMoney" ListMoney {} -> MoneyEntry
}

listing! {
    /// Batches in brief, with their tickets and their credits, in the order that they were submitted.
    "registry_listBatchLines" ListBatchLines {
        /// Only those that list it, in any role.
        participant: ParticipantId,
    } -> BatchLine
}

listing! {
    /// Offers, with what each can really sell now. Those that are not closed come by symbol and then cheapest first, less
    /// the vault's expired ones.
    "registry_listAvailability" ListAvailability {
        /// Those that sell this symbol.
        symbol: Symbol,
        /// If true, every offer that there has been, by number.
        all: bool,
    } -> Availability
}

reply! {
    /// An offer, and what can be bought from it.
    pub struct Availability {
        /// Its terms.
        #[serde(flatten)]
        pub offer: Offer,
        /// Whether it can be bought from, or why not.
        pub status: OfferStatus,
        /// The tonnes that it can sell now. The vault's offers of one symbol share their stock.
        pub available: Amount,
        /// Whether it has stock beyond the first 1,000 certificates, which is not counted.
        pub or_more: bool,
        /// The first 20 certificates that it would sell from.
        pub next_sold: Vec<CertificateId>,
    }

    /// Whether an offer can be bought from, or why not.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum OfferStatus {
        /// It can.
        Open,
        /// Its seller has closed it.
        Closed,
        /// Its time is over. A reseller's credits stay in it until someone closes it.
        Expired,
        /// It has reached its limit, or its stock is gone.
        SoldOut,
        /// Governance has raised the floor above its price.
        BelowFloor,
        /// Its seller's account is frozen.
        SellerFrozen,
        /// The whole registry is paused.
        Paused,
        /// What it holds is revoked.
        Revoked,
        /// Its stock is on hold.
        OnHold,
    }
}

impl Availability {
    /// What an offer's terms alone tell, for a node that cannot look at its stock.
    pub fn by_its_terms(offer: Offer, now: Timestamp) -> Self {
        let is_open = offer.is_open(now);
        let over = if offer.closed { OfferStatus::Closed } else { OfferStatus::Expired };
        Self {
            status: if is_open { OfferStatus::Open } else { over },
            available: offer.remaining.filter(|_| is_open).unwrap_or_default(),
            or_more: is_open && offer.remaining.is_none(),
            next_sold: Vec::new(),
            offer,
        }
    }
}

impl std::fmt::Display for OfferStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Open => "open",
            Self::Closed => "closed",
            Self::Expired => "expired",
            Self::SoldOut => "sold out",
            Self::BelowFloor => "below the floor price",
            Self::SellerFrozen => "seller frozen",
            Self::Paused => "registry paused",
            Self::Revoked => "credits revoked",
            Self::OnHold => "credits on hold",
        })
    }
}
