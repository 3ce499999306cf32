//! `registry_*` methods that draw on more than one record.

use std::collections::BTreeMap;

use daucus_runtime::bridge::Bridged;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::credit::{Benefit, Holder, Totals};
use daucus_runtime::custody::{Reserves, ReservesId};
use daucus_runtime::mass_id::{MassId, MassIdRecord};
use daucus_runtime::project::{Project, Report};
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::retirement::{Retirement, RetirementId};
use daucus_runtime::reward::{ClaimReward, Payee};
use daucus_runtime::value::{Address, Amount, Bytes, DocumentCid, List, Symbol};

use super::TxReceipt;
use crate::limits;

method! {
    /// What a holder has of each symbol. One that holds over 10,000 certificates takes several calls, to be added up.
    "registry_getBalances" GetBalances {
        pub holder: Holder,
        /// The `next` of the call before.
        pub cursor: Option<Bytes>,
    } -> Balances
}

method! {
    /// Where the credits of one symbol are, over all vintages.
    "registry_getSupply" GetSupply { pub symbol: Symbol } -> SymbolSupply
}

method! {
    /// Many MassIDs at once. Each is null if it is unknown.
    "registry_getMassIds" GetMassIds { pub ids: List<MassId, { limits::PAGE_ITEMS }> } -> Vec<Option<MassIdRecord>>
}

method! {
    /// A provenance document, as the exact text that its CID is the hash of; or null.
    "registry_getDocument" GetDocument { pub cid: DocumentCid } -> Option<String>
}

method! {
    /// A record with all that it rests on, back to the batches of waste.
    "registry_trace" GetTrace { pub subject: Subject } -> Trace
}

listing! {
    /// What purchases have allocated to a payee, each with the proof that claims it.
    "registry_listRewards" ListRewards {
        /// Required.
        payee: Payee,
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
    /// The open resale offers, vestings and bundles that would go back to an account, each as the holder of its
    /// credits.
    "registry_listEscrows" ListEscrows {
        /// Required.
        owner: Address,
    } -> Holder
}

reply! {
    #[derive(Default)]
    pub struct Balances {
        pub height: u64,
        /// Revoked credits are not counted here.
        pub balances: BTreeMap<Symbol, Amount>,
        pub revoked: BTreeMap<Symbol, Amount>,
        pub next: Option<Bytes>,
    }

    pub struct SymbolSupply {
        pub height: u64,
        pub symbol: Symbol,
        pub benefit: Benefit,
        pub unit: String,
        #[serde(flatten)]
        pub totals: Totals,
    }

    pub struct Reward {
        pub claimed: bool,
        /// The action that claims it.
        pub claim: ClaimReward,
    }

    /// Something that can be traced.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Subject {
        Retirement(RetirementId),
        Purchase(PurchaseId),
        Certificate(CertificateId),
        MassId(MassId),
        Reserves(ReservesId),
    }

    #[derive(Default)]
    pub struct Trace {
        pub height: u64,
        pub retirement: Option<Retirement>,
        pub purchase: Option<Purchase>,
        pub certificates: Vec<Certificate>,
        pub mass_ids: Vec<MassIdRecord>,
        pub projects: Vec<Project>,
        pub reports: Vec<Report>,
        pub bridged: Vec<Bridged>,
        pub reserves: Option<Reserves>,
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
