//! The kinds of credit that governance has defined.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::refusal::{Flaw, Refusal};
use crate::state::{Record, Table};
use crate::value::{Amount, Country, List, Symbol, listed};

/// What a tonne of a credit stands for.
#[apply(word)]
pub enum Benefit {
    Recycling = 1,
    Reduction = 2,
    Removal = 3,
}

impl Benefit {
    /// Amounts in different units must never be added.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Recycling => "tonnes recycled",
            Self::Reduction | Self::Removal => "tonnes CO2e",
        }
    }
}

/// Which countries' accounts may receive a symbol.
#[apply(tagged)]
#[derive(Default)]
#[serde(deny_unknown_fields)]
pub enum CountryRule {
    #[default]
    Anywhere = 1,
    Allow {
        countries: List<Country, { limits::COUNTRIES_PER_RULE }>,
    } = 2,
    Deny {
        countries: List<Country, { limits::COUNTRIES_PER_RULE }>,
    } = 3,
}

impl CountryRule {
    pub fn admits(&self, country: Country) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Allow { countries } => countries.contains(&country),
            Self::Deny { countries } => !countries.contains(&country),
        }
    }
}

impl std::fmt::Display for CountryRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Anywhere => f.write_str("in any country"),
            Self::Allow { countries } => write!(f, "only in {}", listed(countries)),
            Self::Deny { countries } => write!(f, "in any country but {}", listed(countries)),
        }
    }
}

#[apply(data)]
pub struct CreditSymbol {
    pub symbol: Symbol,
    pub benefit: Benefit,
    /// The vault never sells a tonne for less.
    pub floor_price: Amount,
    pub countries: CountryRule,
    /// No more of a retired symbol is issued. What exists can still be sold and retired.
    pub retired: bool,
}

impl Record for CreditSymbol {
    const TABLE: Table = Table::Symbol;
    type Key = Symbol;

    fn key(&self) -> Symbol {
        self.symbol.clone()
    }
}

impl CreditSymbol {
    pub(crate) fn add(ledger: &mut Ledger, symbol: &Symbol, benefit: Benefit, floor_price: Amount) -> Outcome {
        require!(*symbol != Symbol::usdc() && *symbol != Symbol::gov(), Flaw::NotACredit);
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

    /// A symbol that new credits can be issued under.
    pub(crate) fn active(ledger: &Ledger, symbol: &Symbol) -> Outcome<Self> {
        let known: Self = ledger.load(symbol)?;
        require!(!known.retired, Refusal::closed(Table::Symbol, symbol));
        Ok(known)
    }

    /// Refuses a symbol that is kept for other registries' credits.
    pub(crate) fn native(ledger: &Ledger, symbol: &Symbol) -> Outcome<Self> {
        require!(!symbol.as_str().starts_with(crate::bridge::SYMBOL_PREFIX), Flaw::BridgedSymbol);
        Self::active(ledger, symbol)
    }
}
