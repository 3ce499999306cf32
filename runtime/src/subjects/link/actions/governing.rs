//! What governance does to links.

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{LinkName, MeteredIndex, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::credit::records::CreditSymbol;
use crate::subjects::link::records::{Anchor, FarValidators, Link, LinkLimits, LinkTerms};
use crate::subjects::pool::records::Pool;
use crate::value::{Amount, List, Note, Symbol, Timestamp};

impl LinkLimits {
    /// Gives the symbols of the mirrors that it allows.
    fn check(&self, link: LinkName) -> Outcome<Vec<Symbol>> {
        let periods = 1_000..=limits::TRUSTING_DAYS * Timestamp::DAY_MS;
        require!(periods.contains(&self.trusting_period_ms), Flaw::LinkPeriod);
        require!(self.cap <= Amount::MAX, Refusal::AmountOutOfRange { amount: self.cap });
        require!(!self.symbols.repeats(|symbol| symbol), Flaw::Repeats);
        require!(!self.symbols.iter().any(|it| *it == Symbol::usdc() || *it == Symbol::gov()), Flaw::NotACredit);
        require!(self.symbols.iter().all(|it| LinkName::mirrored_as(it).is_none()), Flaw::MirrorSymbol);
        let mirrors = self
            .symbols
            .iter()
            .map(|symbol| link.mirror_of(symbol).filter(|it| LinkName::mirrored_as(it) == Some(link)));
        Ok(mirrors.collect::<Option<_>>().ok_or(Refusal::from(Flaw::LinkTerms))?)
    }
}

impl Link {
    pub(crate) fn add(ledger: &mut Ledger, terms: &LinkTerms, limits: &LinkLimits, anchor: &Anchor) -> Outcome {
        require!(terms.chain != ledger.chain, Flaw::LinkTerms);
        require!(!limits.symbols.is_empty(), Flaw::EmptyList);
        if let Some(other) = ledger.scan::<Self>(&MeteredIndex::LinksByChain.span(&terms.chain)).next() {
            return Err(Refusal::AlreadyExists { table: Table::Link, id: other?.terms.name.to_string() }.into());
        }

        let mut link = Self {
            terms: terms.clone(),
            limits: limits.clone(),
            mirror_symbols: List::default(),
            era: 0,
            forked_at: None,
            frozen: None,
            height: 0,
            time: Timestamp::default(),
            trusted_at: ledger.now,
            escrowed: Amount::ZERO,
            mirrored: Amount::ZERO,
            sent: 0,
            pending: 0,
        };
        link.reserve_symbols(ledger)?;
        ledger.create(&link)?;
        FarValidators::vouch_for(ledger, terms.name, anchor)?;
        ledger.emit(Event::LinkSet { terms: link.terms, limits: link.limits })
    }

    /// A link that has lapsed stays so, however long its new trusting period is.
    pub(crate) fn set_limits(ledger: &mut Ledger, name: LinkName, limits: &LinkLimits) -> Outcome {
        let mut link: Self = ledger.load(&name)?;
        if link.has_lapsed(ledger.now) {
            link.frozen = "Its trusting period lapsed.".parse().ok();
        }
        link.limits = limits.clone();
        link.reserve_symbols(ledger)?;
        ledger.put(&link)?;
        ledger.emit(Event::LinkSet { terms: link.terms, limits: link.limits })
    }

    /// Checks its limits, and that nothing else goes by the symbol of a mirror that they newly allow.
    fn reserve_symbols(&mut self, ledger: &Ledger) -> Outcome {
        for symbol in self.limits.check(self.terms.name)? {
            if !self.mirror_symbols.contains(&symbol) {
                let is_taken =
                    ledger.get::<CreditSymbol>(&symbol)?.is_some() || Pool::named(ledger, &symbol)?.is_some();
                require!(!is_taken, Refusal::AlreadyExists { table: Table::Symbol, id: symbol.to_string() });
                self.mirror_symbols.push(symbol)?;
            }
        }
        Ok(())
    }

    pub(crate) fn freeze(ledger: &mut Ledger, name: LinkName, reason: &Note) -> Outcome {
        let link: Self = ledger.load(&name)?;
        require!(link.frozen.is_none(), Flaw::NoChange);
        ledger.put(&Self { frozen: Some(reason.clone()), ..link })?;
        ledger.emit(Event::LinkFrozen { link: name, reason: reason.clone() })
    }

    /// Starts a new era, in which no header of an earlier one proves anything.
    pub(crate) fn thaw(ledger: &mut Ledger, name: LinkName, era: u32, anchor: &Anchor) -> Outcome {
        let link: Self = ledger.load(&name)?;
        require!(link.era == era && link.check_open(ledger.now).is_err(), Flaw::NotThawable);
        let era = era.checked_add(1).ok_or(Refusal::Overflow)?;
        let time = Timestamp::default();

        ledger.put(&Self { era, frozen: None, height: 0, time, trusted_at: ledger.now, ..link })?;
        FarValidators::vouch_for(ledger, name, anchor)?;
        ledger.emit(Event::LinkThawed { link: name, height: anchor.height })
    }
}

impl FarValidators {
    fn vouch_for(ledger: &mut Ledger, link: LinkName, anchor: &Anchor) -> Outcome {
        require!(anchor.validators.is_sound(), Flaw::ValidatorPower);
        ledger.put(&Self { link, anchor: anchor.clone() })
    }
}
