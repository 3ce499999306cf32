//! The kinds of credit that governance has defined.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::Table;
use crate::state::Record;
use crate::value::{Amount, Country, List, Symbol, listed};

/// What a tonne of a credit stands for.
#[apply(word)]
pub enum Benefit {
    /// A tonne of waste recycled.
    Recycling = 1,
    /// A tonne CO2e that was not emitted.
    Reduction = 2,
    /// A tonne CO2e taken out of the air.
    Removal = 3,
}

impl Benefit {
    /// The benefit that a symbol for bridged credits must have; `None` for any other symbol.
    pub(crate) fn of_bridged(symbol: &Symbol) -> Option<Self> {
        let rest = symbol.as_str().strip_prefix(SYMBOL_PREFIX)?;
        Some(if rest.ends_with(REMOVAL_SUFFIX) { Self::Removal } else { Self::Reduction })
    }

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
    /// Accounts of every country may receive it.
    #[default]
    Anywhere = 1,
    /// Only accounts of these countries may receive it.
    Allow { countries: List<Country, { limits::COUNTRIES_PER_RULE }> } = 2,
    /// Accounts of any country but these may receive it.
    Deny { countries: List<Country, { limits::COUNTRIES_PER_RULE }> } = 3,
}

impl CountryRule {
    /// Whether an account of `country` may receive the symbol.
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

/// A kind of credit, and the terms that governance has set for it.
#[apply(data)]
pub struct CreditSymbol {
    /// Its short name, such as `C-BIOW`.
    pub symbol: Symbol,
    /// What a tonne of it stands for. It never changes.
    pub benefit: Benefit,
    /// The vault never sells a tonne for less.
    pub floor_price: Amount,
    /// Which countries' accounts may receive it.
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
    /// What the symbol of every bridged credit starts with.
    pub const BRIDGED_PREFIX: &str = SYMBOL_PREFIX;
}

/// The symbols of bridged credits start with this, and no other credits are issued under such a symbol.
pub(crate) const SYMBOL_PREFIX: &str = "X-";

/// The symbols of bridged removals end with this.
pub(crate) const REMOVAL_SUFFIX: &str = ".CDR";
