//! Turning "this much of a symbol" into the credits of particular certificates.

use std::collections::BTreeSet;

use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, CertificateId, Holder, MeteredIndex};
use crate::refusal::{Flaw, Refusal};
use crate::state::MeteredSpan;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::records::{Balance, Certificates, CreditSymbol, Line};
use crate::subjects::hold::actions::Holds;
use crate::value::{Amount, Name, Symbol};

/// Says whether a selection may take from a certificate.
pub(crate) trait Wanted: Fn(&Ledger, &Certificate) -> Outcome<bool> {}

impl<F: Fn(&Ledger, &Certificate) -> Outcome<bool>> Wanted for F {}

pub(crate) struct Selection<'a> {
    pub holder: Holder,
    pub symbol: &'a Symbol,
    pub amount: Amount,
}

impl Selection<'_> {
    pub fn take(&self, ledger: &mut Ledger, named: &Certificates) -> Outcome<Vec<Line>> {
        if named.is_empty() {
            return self.by_age(ledger, &MeteredIndex::HoldingsByAge.span(&(self.holder, self.symbol)));
        }
        require!(!named.repeats(|id| id), Flaw::Repeats);
        let lines = self.gather(ledger, named.iter().map(|id| self.named(ledger, *id)))?;
        Ok(note_span(ledger, lines))
    }

    /// Takes the oldest of the certificates that are wanted. With `vintages` it looks at no others.
    pub fn take_oldest(&self, ledger: &mut Ledger, vintages: &[u16], is_wanted: impl Wanted) -> Outcome<Vec<Line>> {
        let years: BTreeSet<_> = vintages.iter().collect();
        let mut spans: Vec<_> =
            years.iter().map(|year| MeteredIndex::HoldingsByAge.span(&(self.holder, self.symbol, year))).collect();
        if spans.is_empty() {
            spans.push(MeteredIndex::HoldingsByAge.span(&(self.holder, self.symbol)));
        }
        self.among(ledger, &spans, is_wanted)
    }

    /// Takes from the vault's stock of one collection.
    pub fn take_from_collection(&self, ledger: &mut Ledger, collection: &Name) -> Outcome<Vec<Line>> {
        self.by_age(ledger, &MeteredIndex::CollectionStockByAge.span(&(collection, self.symbol)))
    }

    /// How much of the amount the holder has in unrevoked credits.
    pub fn available(&self, ledger: &Ledger) -> Outcome<Amount> {
        let mut found = Amount::ZERO;
        for held in ledger.scan::<Balance>(&MeteredIndex::HoldingsByAge.span(&(self.holder, self.symbol))) {
            found = found.plus(usable(ledger, held, |_, _| Ok(true))?.map_or(Amount::ZERO, |line| line.amount))?;
            if found >= self.amount {
                break;
            }
        }
        Ok(found.min(self.amount))
    }

    fn by_age(&self, ledger: &mut Ledger, span: &MeteredSpan) -> Outcome<Vec<Line>> {
        let holds = if self.holder == Holder::Vault { Holds::in_force(ledger)? } else { Holds::default() };
        self.among(ledger, std::slice::from_ref(span), |_, certificate| Ok(!holds.touch(certificate)))
    }

    fn among(&self, ledger: &mut Ledger, spans: &[MeteredSpan], is_wanted: impl Wanted) -> Outcome<Vec<Line>> {
        let held = spans.iter().flat_map(|span| ledger.scan::<Balance>(span));
        let holdings = held.filter_map(|held| usable(ledger, held, &is_wanted).transpose());
        let lines = self.gather(ledger, holdings)?;
        Ok(note_span(ledger, lines))
    }

    fn named(&self, ledger: &Ledger, certificate: CertificateId) -> Outcome<Line> {
        let found = ledger.load::<Certificate>(&certificate)?.symbol;
        require!(found == *self.symbol, Refusal::WrongSymbol { expected: self.symbol.clone(), found });
        Ok(Line { certificate, amount: Balance::of(ledger, self.holder, Asset::Credits(certificate))?.amount })
    }

    fn gather(&self, ledger: &Ledger, holdings: impl Iterator<Item = Outcome<Line>>) -> Outcome<Vec<Line>> {
        CreditSymbol::named(ledger, self.symbol)?;
        let needed = self.amount.in_range()?;
        let mut lines = Vec::new();
        let mut taken = Amount::ZERO;
        let mut spanned = ledger.spanned.len();
        for holding in holdings {
            let Line { certificate, amount } = holding?;
            if amount.is_zero() {
                continue;
            }
            spanned += usize::from(!ledger.spanned.contains(&certificate));
            let limit = limits::CERTIFICATES_PER_TRANSACTION;
            require!(spanned <= limit, Refusal::SpansTooMany { limit: limit as u64, would_fit: taken });

            let amount = amount.min(needed.beyond(taken));
            lines.push(Line { certificate, amount });
            taken = taken.plus(amount)?;
            if taken == needed {
                return Ok(lines);
            }
        }
        Err(Refusal::Insufficient { symbol: self.symbol.clone(), available: taken, needed }.into())
    }
}

fn usable(ledger: &Ledger, held: Outcome<Balance>, is_wanted: impl Wanted) -> Outcome<Option<Line>> {
    let Balance { asset: Asset::Credits(certificate), amount, .. } = held? else { return Ok(None) };
    let record: Certificate = ledger.load(&certificate)?;
    Ok((record.revocation.is_none() && is_wanted(ledger, &record)?).then_some(Line { certificate, amount }))
}

fn note_span(ledger: &mut Ledger, lines: Vec<Line>) -> Vec<Line> {
    ledger.spanned.extend(lines.iter().map(|line| line.certificate));
    lines
}
