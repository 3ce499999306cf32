//! Paging through records: which table or index each list reads, and what its filters keep.

use daucus_runtime::participant::ParticipantId;
use daucus_runtime::retirement::Dedication;
use daucus_runtime::state::{Index, Record, Span, Table};
use daucus_runtime::value::{Bytes, Timestamp, encode};

use super::View;
use crate::api::*;
use crate::{ApiError, limits};

/// A list whose items are the records of one table.
pub trait RecordList: Listing<Item: Record> {
    /// The narrowest span that holds every match.
    fn span(&self) -> Option<Span> {
        None
    }

    /// Whether a record in that span passes the filters.
    fn keeps(&self, _record: &Self::Item, _now: Timestamp) -> bool {
        true
    }
}

pub(super) fn page_size(limit: Option<usize>) -> Result<usize, ApiError> {
    match limit.unwrap_or(limits::DEFAULT_PAGE_ITEMS) {
        size @ 1..=limits::PAGE_ITEMS => Ok(size),
        size => Err(ApiError::InvalidParams {
            reason: format!("limit must be from 1 to {}, not {size}", limits::PAGE_ITEMS),
        }),
    }
}

/// One page of a list.
pub fn page<L: RecordList>(view: &dyn View, list: L) -> Result<Page<L::Item>, ApiError> {
    let paging = list.paging();
    let span = list.span().unwrap_or_else(|| L::Item::TABLE.span(&()));
    let span = rest_of(span, &paging);
    let found = view.state().records::<L::Item>(&span).map(|found| {
        let (key, record) = found?;
        let kept = list.keeps(&record, view.now());
        Ok(Stride { bytes: if kept { encode(&record).len() } else { 0 }, items: kept.then_some(record), cursor: key })
    });
    fill(view, paging.limit, found)
}

/// What earlier pages have left of a span.
pub(super) fn rest_of(span: Span, paging: &Paging) -> Span {
    paging.cursor.iter().fold(Span { descending: paging.descending, ..span }, |span, cursor| span.after(&cursor.0))
}

/// What reading one place in a list gave.
pub(super) struct Stride<Items> {
    pub items: Items,
    pub bytes: usize,
    pub cursor: Vec<u8>,
}

/// Takes steps until the page is full, or has cost as much as a page may.
pub(super) fn fill<Items: IntoIterator>(
    view: &dyn View,
    limit: Option<usize>,
    steps: impl Iterator<Item = Result<Stride<Items>, ApiError>>,
) -> Result<Page<Items::Item>, ApiError> {
    let size = page_size(limit)?;
    let mut page = Page { height: view.tip().height, items: Vec::new(), next: None };
    let mut bytes = 0;
    let mut steps = steps.zip(1..).peekable();
    while let Some((step, scanned)) = steps.next() {
        let step = step?;
        page.items.extend(step.items);
        bytes += step.bytes;
        if page.items.len() >= size || scanned == limits::PAGE_SCAN || bytes >= limits::PAGE_BYTES {
            page.next = steps.peek().map(|_| Bytes(step.cursor));
            break;
        }
    }
    Ok(page)
}

/// Whether `value` passes a filter, which is absent or names it.
pub(super) fn is<T: PartialEq>(filter: &Option<T>, value: &T) -> bool {
    filter.as_ref().is_none_or(|wanted| wanted == value)
}

impl RecordList for ListAccounts {
    fn span(&self) -> Option<Span> {
        self.key.map(|key| Index::AccountsByKey.span(&key)).or(self.role.map(|role| Index::AccountsByRole.span(&role)))
    }

    fn keeps(&self, account: &Self::Item, _: Timestamp) -> bool {
        self.role.is_none_or(|role| account.roles.contains(&role))
    }
}

impl RecordList for ListReferences {
    fn span(&self) -> Option<Span> {
        self.account.map(|account| Table::Reference.span(&account))
    }
}

impl RecordList for ListParticipants {
    fn span(&self) -> Option<Span> {
        self.account.map(|account| Index::ParticipantsByAccount.span(&account))
    }
}

impl RecordList for ListAccreditations {
    fn span(&self) -> Option<Span> {
        self.participant.map(|participant| Table::Accreditation.span(&participant))
    }
}

impl RecordList for ListMethodologies {
    fn span(&self) -> Option<Span> {
        self.name.as_ref().map(|name| Table::Methodology.span(name))
    }
}

impl RecordList for ListMassIds {
    fn span(&self) -> Option<Span> {
        Some(match (self.number, &self.awaiting_certificate, self.stage) {
            (Some(number), ..) => Index::MassIdsByNumber.span(&number),
            (_, Some(methodology), _) => Index::MassIdsToCertify.span(methodology),
            (.., Some(stage)) => Index::MassIdsByStage.span(&stage),
            _ => batches_of(self.participant),
        })
    }

    fn keeps(&self, record: &Self::Item, _: Timestamp) -> bool {
        is(&self.stage, &record.stage())
            && is(&self.submitter, &record.submitter)
            && self.participant.is_none_or(|id| record.batch.participants.iter().any(|party| party.id == id))
            && self.awaiting_audit.as_ref().is_none_or(|methodology| record.awaits(methodology))
            && (self.awaiting_certificate.as_ref())
                .is_none_or(|name| record.audits_to_certify().any(|it| it.methodology.name == *name))
    }
}

/// The MassIDs that list a participant, or else all of them, in order of submission.
pub(super) fn batches_of(participant: Option<ParticipantId>) -> Span {
    participant.map_or(Index::MassIdsBySubmission.span(&()), |id| Index::MassIdsByParticipant.span(&id))
}

impl RecordList for ListLoads {
    fn span(&self) -> Option<Span> {
        self.recycler.map(|recycler| Table::Load.span(&recycler))
    }
}

impl RecordList for ListCertificates {
    fn span(&self) -> Option<Span> {
        let of_mass_id = self.mass_id.map(|mass_id| Index::CertificatesByMassId.span(&mass_id));
        of_mass_id.or_else(|| self.collection.as_ref().map(|name| Index::CertificatesByCollection.span(name)))
    }

    fn keeps(&self, certificate: &Self::Item, _: Timestamp) -> bool {
        is(&self.symbol, &certificate.symbol)
            && is(&self.kind, &certificate.kind)
            && is(&self.vintage, &certificate.vintage)
            && is(&self.revoked, &certificate.revocation.is_some())
            && self.collection.as_ref().is_none_or(|name| certificate.collections.contains(name))
    }
}

impl RecordList for ListHoldings {
    fn span(&self) -> Option<Span> {
        self.holder.map(|holder| Table::Balance.span(&holder))
    }

    fn keeps(&self, balance: &Self::Item, _: Timestamp) -> bool {
        !balance.amount.is_zero() && is(&self.asset, &balance.asset)
    }
}

impl RecordList for ListSupplies {
    fn span(&self) -> Option<Span> {
        self.symbol.as_ref().map(|symbol| Table::Supply.span(symbol))
    }
}

impl RecordList for ListDeposits {
    fn keeps(&self, deposit: &Self::Item, _: Timestamp) -> bool {
        is(&self.account, &deposit.account)
    }
}

impl RecordList for ListWithdrawals {
    fn span(&self) -> Option<Span> {
        self.account.map(|account| Index::WithdrawalsByAccount.span(&account))
    }
    fn keeps(&self, withdrawal: &Self::Item, _: Timestamp) -> bool {
        is(&self.account, &withdrawal.account) && is(&self.status, &withdrawal.status)
    }
}

impl RecordList for ListOffers {
    fn span(&self) -> Option<Span> {
        self.symbol.as_ref().filter(|_| self.open == Some(true)).map(|symbol| Index::OpenOffersBySymbol.span(symbol))
    }

    fn keeps(&self, offer: &Self::Item, now: Timestamp) -> bool {
        is(&self.symbol, &offer.symbol) && is(&self.open, &offer.is_open(now)) && is(&self.seller, &offer.seller)
    }
}

impl RecordList for ListPurchases {
    fn span(&self) -> Option<Span> {
        self.buyer.map(|buyer| Index::PurchasesByBuyer.span(&buyer))
    }

    fn keeps(&self, purchase: &Self::Item, _: Timestamp) -> bool {
        is(&self.symbol, &purchase.symbol)
    }
}

impl RecordList for ListClaims {
    fn span(&self) -> Option<Span> {
        self.purchase.map(|purchase| Table::Claim.span(&purchase))
    }

    fn keeps(&self, claim: &Self::Item, _: Timestamp) -> bool {
        is(&self.account, &claim.account)
    }
}

impl RecordList for ListRetirements {
    fn span(&self) -> Option<Span> {
        let named = self.beneficiary.as_ref().map(|name| Index::RetirementsByName.span(&Dedication::name_key(name)));
        named.or_else(|| self.account.map(|account| Index::RetirementsByAccount.span(&account)))
    }

    fn keeps(&self, retirement: &Self::Item, _: Timestamp) -> bool {
        is(&self.account, &retirement.account)
            && is(&self.symbol, &retirement.symbol)
            && self.from.is_none_or(|from| from <= retirement.at)
            && self.until.is_none_or(|until| retirement.at < until)
    }
}

impl RecordList for ListProjects {
    fn keeps(&self, project: &Self::Item, _: Timestamp) -> bool {
        is(&self.account, &project.terms.account)
    }
}

impl RecordList for ListReports {
    fn span(&self) -> Option<Span> {
        self.project.map(|project| Index::ReportsByProject.span(&project))
    }
}

impl RecordList for ListVestings {
    fn span(&self) -> Option<Span> {
        self.recipient.map(|recipient| Index::VestingsByRecipient.span(&recipient))
    }
    fn keeps(&self, vesting: &Self::Item, _: Timestamp) -> bool {
        is(&self.funder, &vesting.funder)
            && is(&self.recipient, &vesting.terms.recipient)
            && is(&self.open, &vesting.is_open())
    }
}

impl RecordList for ListMandates {
    fn span(&self) -> Option<Span> {
        self.agent.map(|agent| Index::MandatesByAgent.span(&agent))
    }
    fn keeps(&self, mandate: &Self::Item, now: Timestamp) -> bool {
        is(&self.holder, &mandate.holder) && is(&self.agent, &mandate.agent) && is(&self.open, &mandate.is_open(now))
    }
}

impl RecordList for ListBundles {
    fn keeps(&self, bundle: &Self::Item, _: Timestamp) -> bool {
        is(&self.owner, &bundle.owner) && is(&self.status, &bundle.status)
    }
}

impl RecordList for ListReserves {
    fn keeps(&self, reserves: &Self::Item, _: Timestamp) -> bool {
        is(&self.custodian, &reserves.custodian) && is(&self.symbol, &reserves.symbol)
    }
}

impl RecordList for ListBridged {
    fn keeps(&self, bridged: &Self::Item, _: Timestamp) -> bool {
        is(&self.numbering, &bridged.range.numbering)
    }
}

impl RecordList for ListOutbound {
    fn span(&self) -> Option<Span> {
        self.account.map(|account| Index::OutboundByAccount.span(&account))
    }
    fn keeps(&self, outbound: &Self::Item, _: Timestamp) -> bool {
        is(&self.account, &outbound.account) && is(&self.certificate, &outbound.certificate)
    }
}

impl RecordList for ListMandateUses {
    fn span(&self) -> Option<Span> {
        self.mandate.map(|mandate| Table::MandateUse.span(&mandate))
    }
}

impl RecordList for ListSpent {
    fn span(&self) -> Option<Span> {
        self.numbering.map(|numbering| Table::Spent.span(&numbering))
    }
}

impl RecordList for ListCeilings {
    fn span(&self) -> Option<Span> {
        self.participant.map(|participant| Table::Ceiling.span(&participant))
    }
}

impl RecordList for ListAnalyses {
    fn span(&self) -> Option<Span> {
        self.generator.map(|generator| Table::Analysis.span(&generator))
    }
}

impl RecordList for ListTallies {
    fn span(&self) -> Option<Span> {
        self.participant.map(|participant| Table::Tally.span(&participant))
    }
}

impl RecordList for ListDeliveries {}
impl RecordList for ListStamps {}
impl RecordList for ListPayouts {}
impl RecordList for ListStories {}
impl RecordList for ListHolds {}
impl RecordList for ListCovers {}
impl RecordList for ListForfeits {}
impl RecordList for ListAliases {}
impl RecordList for ListStandingOrders {}
impl RecordList for ListFreshLinks {}
impl RecordList for ListAcceptances {}
impl RecordList for ListWithdrawnReports {}
impl RecordList for ListCurrentReserves {}
impl RecordList for ListSymbols {}
impl RecordList for ListCollections {}
impl RecordList for ListRewardRoots {}
impl RecordList for ListProposals {}
impl RecordList for ListVoters {}
