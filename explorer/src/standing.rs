//! How a record stands, in a badge and a few words.

use daucus_runtime::bridge::Bridged;
use daucus_runtime::certificate::{Certificate, CertificateId, Origin};
use daucus_runtime::link::{LinkName, LinkedReceipt, Mirror};
use daucus_runtime::mass_id::{MassIdRecord, Stage};
use daucus_runtime::retirement::Retirement;
use daucus_runtime::revocation::{Cover, Held, Hold};
use daucus_runtime::value::Amount;
use maud::{Markup, Render, html};

use crate::layout::{Tone, badge};
use crate::text::{label, number, prose, sum, words};
use crate::{Rendered, Request};

pub fn of_certificate(certificate: &Certificate) -> Markup {
    html! {
        @if let Some(revocation) = &certificate.revocation {
            (badge("revoked", Tone::Bad)) p.muted { (words(&revocation.reason)) }
        } @else { (badge("valid", Tone::Good)) }
    }
}

/// What has happened to a receipt's tonnes since.
#[derive(Default)]
pub struct ReceiptStanding {
    whole: Amount,
    /// Revoked, with nothing that stands for them.
    pub lost: Amount,
    /// Revoked, and made good.
    pub replaced: Amount,
    /// Not yet retired by the registry or the network that they came from.
    pub pending: Amount,
    /// The first certificate that it has lost something of.
    first_revoked: Option<CertificateId>,
}

impl ReceiptStanding {
    pub fn of(request: &Request, retirement: &Retirement) -> Rendered<Self> {
        let mut standing = Self { whole: retirement.amount, ..Self::default() };
        // A symbol's credits are all bridged, or none are.
        let mut may_be_bridged = true;
        let linked = LinkName::mirrored_as(&retirement.symbol).map(|_| request.record::<LinkedReceipt>(&retirement.id));
        let linked = linked.transpose()?.flatten();
        for line in &retirement.lines {
            let bridged = if may_be_bridged { request.record::<Bridged>(&line.certificate)? } else { None };
            may_be_bridged = bridged.is_some();
            if bridged.is_some_and(|source| !source.is_pending(line)) {
                continue;
            }
            if !request.is_revoked(line.certificate)? {
                let is_pending_at_home =
                    linked.as_ref().map(|it| is_pending(request, it, line.certificate)).transpose()? == Some(true);
                standing.pending = sum([
                    standing.pending,
                    if may_be_bridged || is_pending_at_home { line.amount } else { Amount::ZERO },
                ]);
                continue;
            }
            standing.first_revoked.get_or_insert(line.certificate);
            let mut open = line.amount;
            for part in request.record::<Cover>(&line.certificate)?.map(|cover| cover.of(line)).unwrap_or_default() {
                if !request.is_revoked(part.certificate)? {
                    open = open.beyond(part.amount);
                }
            }
            standing.lost = sum([standing.lost, open]);
            standing.replaced = sum([standing.replaced, line.amount.beyond(open)]);
        }
        Ok(standing)
    }

    /// Why that first certificate was revoked.
    pub fn why(&self, request: &Request) -> Rendered<Option<String>> {
        let Some(id) = self.first_revoked else { return Ok(None) };
        Ok(request.expect::<Certificate>(&id)?.revocation.map(|it| format!("certificate {id}: {}", it.reason)))
    }

    /// Whether the list's filter of that name keeps it.
    pub fn is_at(&self, stage: &str) -> bool {
        match stage {
            "revoked" => !self.lost.is_zero(),
            "made_good" => !self.replaced.is_zero(),
            "pending" => !self.pending.is_zero(),
            _ => self.lost.is_zero() && self.pending.is_zero(),
        }
    }
}

fn is_pending(request: &Request, receipt: &LinkedReceipt, mirror: CertificateId) -> Rendered<bool> {
    let Origin::Mirror { link, home, .. } = request.expect::<Certificate>(&mirror)?.origin else { return Ok(false) };
    Ok(receipt.is_pending(&request.expect::<Mirror>(&(link, home))?.passport))
}

impl Render for ReceiptStanding {
    fn render(&self) -> Markup {
        let part = |amount: Amount, what| {
            html! { @if !amount.is_zero() && (amount != self.whole || amount == self.replaced) {
                p.muted { (number(amount)) " of " (number(self.whole)) " t " (what) }
            } }
        };
        html! {
            @if self.lost == self.whole { (badge("revoked", Tone::Bad)) }
            @else if !self.lost.is_zero() { (badge("partly revoked", Tone::Bad)) }
            @else if !self.pending.is_zero() { (badge("pending at the source", Tone::Waiting)) }
            @else { (badge("retired", Tone::Good)) }
            (part(self.lost, "revoked")) (part(self.replaced, if self.lost.is_zero() { "revoked, and made good" } else { "revoked besides, and made good" })) (part(self.pending, "pending"))
        }
    }
}

/// A batch's stage is the furthest that it came, so what has gone wrong since is told beside it.
pub struct BatchStanding {
    stage: Stage,
    trouble: Option<&'static str>,
    pub reasons: Vec<String>,
}

impl BatchStanding {
    pub fn of(request: &Request, record: &MassIdRecord) -> Rendered<Self> {
        let mut standing = Self { stage: record.stage(), trouble: None, reasons: Vec::new() };
        if let Some(revocation) = &record.revocation {
            standing.reasons.push(revocation.reason.to_string());
            return Ok(standing);
        }
        for id in record.audits.iter().filter_map(|audit| audit.certificate) {
            standing.note_revocation(request, id)?;
        }
        for audit in record.current_audits() {
            for failure in audit.failures() {
                standing
                    .note("failed an audit", format!("{}, {}: {}", audit.methodology, failure.rule, failure.verdict));
            }
        }
        if standing.reasons.is_empty() {
            for rejection in &record.rejections {
                standing.note(
                    "rejected",
                    format!("{}: {}", rejection.rule, rejection.reason.as_deref().unwrap_or("no reason given")),
                );
            }
        }
        if let Some(hold) =
            request.record::<Hold>(&Held::MassId { mass_id: record.batch.id })?.filter(|hold| !hold.lifted)
        {
            standing.note("on hold", format!("on hold: {}", hold.reason));
        }
        Ok(standing)
    }

    fn note_revocation(&mut self, request: &Request, id: CertificateId) -> Rendered<()> {
        if request.is_revoked(id)?
            && let Some(revocation) = request.expect::<Certificate>(&id)?.revocation
        {
            self.note("certificate revoked", format!("certificate {id} is revoked: {}", revocation.reason));
        }
        Ok(())
    }

    fn note(&mut self, trouble: &'static str, reason: String) {
        self.trouble.get_or_insert(trouble);
        self.reasons.push(reason);
    }
}

impl Render for BatchStanding {
    fn render(&self) -> Markup {
        html! {
            @match (self.stage, self.trouble) {
                (Stage::Failed | Stage::Revoked, _) => (badge(self.stage, Tone::Bad)),
                (stage, Some(trouble)) => (badge(format_args!("{}; {trouble}", label(stage)), Tone::Bad)),
                (Stage::InTransit | Stage::Finished, None) => (badge(self.stage, Tone::Waiting)),
                (stage, None) => (badge(stage, Tone::Good)),
            }
            @for reason in &self.reasons { p.muted { (prose(reason)) } }
        }
    }
}
