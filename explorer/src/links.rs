//! The address of each page, and what a link to it says.

use std::fmt::Display;

use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::{Escrow, Holder};
use daucus_runtime::custody::{BundleId, MandateId, ReservesId, VestingId};
use daucus_runtime::event::RecordName;
use daucus_runtime::governance::ProposalId;
use daucus_runtime::link::LinkName;
use daucus_runtime::loan::LoanId;
use daucus_runtime::mass_id::MassId;
use daucus_runtime::offer::OfferId;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::pool::PoolName;
use daucus_runtime::project::ProjectId;
use daucus_runtime::purchase::PurchaseId;
use daucus_runtime::retirement::RetirementId;
use daucus_runtime::reward::Payee;
use daucus_runtime::state::Table;
use daucus_runtime::value::{Address, DocumentCid, Hash};
use maud::{Markup, Render, html};

/// Longer ids show only their ends.
const LONGEST_ID: usize = 20;

#[derive(PartialEq, Eq)]
pub struct Link {
    pub href: String,
    pub kind: &'static str,
    id: String,
}

/// The end of an address that has these parameters.
pub fn query(pairs: impl IntoIterator<Item = (String, String)>) -> String {
    format!("?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
}

/// The address of a list with one filter.
pub fn filtered(list: &str, filter: &str, value: impl Display) -> String {
    format!("/{list}{}", query([(filter.into(), value.to_string())]))
}

/// What people call a record of this table.
pub fn noun(table: Table) -> String {
    if table == Table::MassId { "MassID".into() } else { table.to_string().replace('_', " ") }
}

impl Link {
    fn new(kind: &'static str, section: &str, id: impl Display) -> Self {
        Self { href: format!("/{section}/{id}"), kind, id: id.to_string() }
    }

    /// To any page, by a name.
    pub fn named(kind: &'static str, id: impl Display, href: String) -> Self {
        Self { href, kind, id: id.to_string() }
    }

    pub fn block(height: u64) -> Self {
        Self::new("Block", "block", height)
    }

    pub fn transaction(id: Hash) -> Self {
        Self::new("Transaction", "tx", id)
    }
}

impl Render for Link {
    fn render(&self) -> Markup {
        let Self { href, kind, id } = self;
        let ends = id
            .get(..10)
            .zip(id.get(id.len().saturating_sub(6)..))
            .filter(|_| id.len() > LONGEST_ID && !href.contains('?'));
        html! {
            @if let Some((start, end)) = ends { a.id href=(href) title=(id) { (start) "…" (end) } }
            @else { a.id href=(href) { (kind) " " (id) } }
        }
    }
}

macro_rules! links {
    ($($table:ident, $id:ty => $kind:literal, $section:literal;)*) => {
        $(impl From<$id> for Link {
            fn from(id: $id) -> Self {
                Self::new($kind, $section, id)
            }
        })*

        impl Link {
            /// `None` if such a record has no page of its own.
            pub fn to_record(record: &RecordName) -> Option<Self> {
                match record.table {
                    $(Table::$table => Some(Self::new($kind, $section, &record.id)),)*
                    _ => None,
                }
            }
        }
    };
}

links! {
    Account, Address => "Account", "account";
    Participant, ParticipantId => "Participant", "participant";
    MassId, MassId => "MassID", "massid";
    Certificate, CertificateId => "Certificate", "certificate";
    Purchase, PurchaseId => "Purchase", "purchase";
    Retirement, RetirementId => "Retirement", "retirement";
    Proposal, ProposalId => "Proposal", "proposal";
    Project, ProjectId => "Project", "project";
    Offer, OfferId => "Offer", "offer";
    Vesting, VestingId => "Vesting", "vesting";
    Mandate, MandateId => "Mandate", "mandate";
    Bundle, BundleId => "Bundle", "bundle";
    Reserves, ReservesId => "Reserves", "reserves";
    Pool, PoolName => "Pool", "pool";
    Loan, LoanId => "Loan", "loan";
    Link, LinkName => "Link", "link";
}

impl From<DocumentCid> for Link {
    fn from(cid: DocumentCid) -> Self {
        Self::new("Document", "ipfs", cid)
    }
}

impl From<Payee> for Link {
    fn from(payee: Payee) -> Self {
        match payee {
            Payee::Participant(id) => id.into(),
            Payee::Account(address) => address.into(),
        }
    }
}

pub fn link(to: impl Into<Link>) -> Link {
    to.into()
}

pub fn holder(holder: Holder) -> Markup {
    match holder {
        Holder::Account(address) => link(address).render(),
        Holder::Escrow(Escrow::Rewards(purchase)) => link(purchase).render(),
        Holder::Escrow(Escrow::Offer(id)) => link(id).render(),
        Holder::Escrow(Escrow::Vesting(id)) => link(id).render(),
        Holder::Escrow(Escrow::Bundle(id)) => link(id).render(),
        Holder::Escrow(Escrow::Pool(name) | Escrow::Market(name)) => link(name).render(),
        Holder::Escrow(Escrow::Loan(id) | Escrow::Repayment(id)) => link(id).render(),
        Holder::Escrow(Escrow::Link(name)) => link(name).render(),
        other => html! { "The " (other) },
    }
}
