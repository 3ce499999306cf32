//! The kinds of credit that governance has defined.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::Table;
use crate::state::Record;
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

/// The symbols of bridged credits start with this, and no other credits are issued under such a symbol.
pub(crate) const SYMBOL_PREFIX: &str = "X-";
