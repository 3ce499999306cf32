//! Defining and changing a symbol.

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{LinkName, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::credit::records::{Benefit, CountryRule, CreditSymbol, SYMBOL_PREFIX};
use crate::subjects::link::records::Link;
use crate::subjects::pool::records::Pool;
use crate::value::{Amount, Symbol};

impl CreditSymbol {
    pub(crate) fn add(ledger: &mut Ledger, symbol: &Symbol, benefit: Benefit, floor_price: Amount) -> Outcome {
        require!(*symbol != Symbol::usdc() && *symbol != Symbol::gov(), Flaw::NotACredit);
        require!(
            Pool::named(ledger, symbol)?.is_none(),
            Refusal::AlreadyExists { table: Table::Pool, id: symbol.to_string() }
        );
        if ledger.rules.bridges_keep_their_own {
            require!(Benefit::of_bridged(symbol).is_none_or(|named| named == benefit), Flaw::WrongBenefit);
        }
        let countries = CountryRule::Anywhere;
        let added = Self { symbol: symbol.clone(), benefit, floor_price, countries, retired: false };
        ledger.create(&added)?;
        ledger.emit(Event::SymbolSet { symbol: added })
    }

    pub(crate) fn change(ledger: &mut Ledger, symbol: &Symbol, change: impl FnOnce(&mut Self)) -> Outcome {
        let mut changed: Self = ledger.load(symbol)?;
        change(&mut changed);
        ledger.put(&changed)?;
        ledger.emit(Event::SymbolSet { symbol: changed })
    }

    /// One that a sender gave, which may have taken a pool's shares for credits.
    pub(crate) fn named(ledger: &Ledger, symbol: &Symbol) -> Outcome<Self> {
        ledger.load(symbol).or_else(|unknown| {
            require!(Pool::named(ledger, symbol)?.is_none(), Flaw::AreShares);
            Err(unknown)
        })
    }

    /// A symbol that new credits can be issued under.
    pub(crate) fn active(ledger: &Ledger, symbol: &Symbol) -> Outcome<Self> {
        let known: Self = ledger.load(symbol)?;
        require!(!known.retired, Refusal::closed(Table::Symbol, symbol));
        Ok(known)
    }

    /// Refuses a symbol that is kept for other registries' or networks' credits.
    pub(crate) fn native(ledger: &Ledger, symbol: &Symbol) -> Outcome<Self> {
        require!(!symbol.as_str().starts_with(SYMBOL_PREFIX), Flaw::BridgedSymbol);
        Self::must_not_mirror(ledger, symbol)?;
        Self::active(ledger, symbol)
    }

    pub(crate) fn must_not_mirror(ledger: &Ledger, symbol: &Symbol) -> Outcome {
        if let Some(link) = LinkName::mirrored_as(symbol).filter(|_| ledger.rules.credits_cross_links) {
            require!(ledger.get::<Link>(&link)?.is_none(), Flaw::MirrorSymbol);
        }
        Ok(())
    }
}
